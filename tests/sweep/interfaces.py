"""The ways in which users call a capability, each with a clock for the processor time that it takes."""

import importlib
import json
import resource
import subprocess
import time
from collections.abc import Mapping, Sequence
from typing import Protocol

from client import Json, Server


class Interface(Protocol):
    def call(self, capability: str, payload: Json, mode: str, seconds: float) -> tuple[float, Json]:
        """The time that the call took, and its result."""


class Mcp:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], by_processor: bool) -> None:
        self.server = Server([*command, "mcp"], environment)
        self.clock = self.server.cpu_seconds if by_processor else time.perf_counter

    def call(self, capability: str, payload: Json, mode: str, seconds: float) -> tuple[float, Json]:
        arguments = {"capability_id": capability, "payload": payload, "mode": mode, "timeout_seconds": seconds}
        line = self.server.tool_call("capability.invoke", arguments)
        start = self.clock()
        reply = self.server.exchange(line)
        return self.clock() - start, self.server.result(reply)


class CommandLine:
    def __init__(self, binary: str, environment: Mapping[str, str], by_processor: bool) -> None:
        self.binary, self.environment, self.by_processor = binary, environment, by_processor

    def clock(self) -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) if self.by_processor else time.perf_counter()

    def call(self, capability: str, payload: Json, mode: str, seconds: float) -> tuple[float, Json]:
        command = [self.binary, "--json", "invoke", capability, "@-", "--timeout", str(seconds)]
        command += ["--verify"] * (mode == "VERIFY")
        text = json.dumps(payload).encode()
        start = self.clock()
        done = subprocess.run(command, input=text, capture_output=True, env=self.environment, check=False)
        return self.clock() - start, json.loads(done.stdout)


class Library:
    def __init__(self, by_processor: bool) -> None:
        self.jacobian = importlib.import_module("jacobian")
        self.clock = time.process_time if by_processor else time.perf_counter

    def call(self, capability: str, payload: Json, mode: str, seconds: float) -> tuple[float, Json]:
        start = self.clock()
        try:
            result = self.jacobian.invoke(capability, payload, verify=mode == "VERIFY", timeout=seconds)
        except self.jacobian.JacobianError as error:
            return self.clock() - start, {"error": {"message": str(error)}}
        _ = result.output
        return self.clock() - start, result.json
