"""Stops a peer that would take hours."""

import os
import resource
import signal
import sys
import traceback
from collections.abc import Callable

SECONDS = int(os.environ.get("JACOBIAN_PEER_SECONDS", "60"))


def limited(peers: dict[str, Callable[[], object]]) -> dict[str, Callable[[], object]]:
    """Each runs in a child that is stopped at the limit on CPU time, so a time near that is only a lower bound."""

    def stoppable(name: str, work: Callable[[], object]) -> Callable[[], object]:
        def run() -> None:
            if (child := os.fork()) == 0:
                resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
                try:
                    work()
                    os._exit(0)
                finally:
                    traceback.print_exc()
                    os._exit(1)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if status == -signal.SIGKILL:
                print(f"{name} was stopped at the limit of {SECONDS} s.", file=sys.stderr)
            elif status:
                sys.exit(f"{name} failed.")

        return run

    return {name: stoppable(name, work) for name, work in peers.items()}
