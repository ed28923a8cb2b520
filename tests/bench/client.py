"""Minimal clients, so that a timing holds as little of the client's own work as possible."""

import json
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

Json = Any


class Process:
    """A program that answers each line of JSON with one."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, bufsize=1 << 20, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )

    def send(self, line: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(line)
        self.process.stdin.flush()

    def exchange(self, line: bytes) -> bytes:
        assert self.process.stdout
        self.send(line)
        if reply := self.process.stdout.readline():
            return reply
        raise ConnectionError(f"{self.process.args!r} exited")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def invocation(self, capability: str, payload: Json, mode: str) -> bytes:
        """The line that the `calls` example takes."""
        return json.dumps({"capability_id": capability, "payload": payload, "mode": mode}).encode() + b"\n"

    def result(self, reply: bytes) -> Json:
        return json.loads(reply)

    def cpu_seconds(self) -> float:
        # Linux's clock for a whole process, which keeps the time of threads that have ended.
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def resident_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


class Server(Process):
    """An MCP server on standard input and output, past its handshake."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        super().__init__(command, environment)
        self.requests = 0
        client = {"name": "bench", "version": "1"}
        self.exchange(
            self.request("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
        )
        self.send(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}\n')

    def request(self, method: str, params: Json) -> bytes:
        self.requests += 1
        return json.dumps({"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params}).encode() + b"\n"

    def tool_call(self, name: str, arguments: Json) -> bytes:
        return self.request("tools/call", {"name": name, "arguments": arguments})

    def invocation(self, capability: str, payload: Json, mode: str) -> bytes:
        return self.tool_call("capability.invoke", {"capability_id": capability, "payload": payload, "mode": mode})

    def result(self, reply: bytes) -> Json:
        return json.loads(reply)["result"]["structuredContent"]
