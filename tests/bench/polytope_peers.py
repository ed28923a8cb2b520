"""lrs and cddlib, both in exact arithmetic. A row (b, a) is the inequality b + a*x >= 0, and (1, p) is a point."""

import re
import resource
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

Rows = Sequence[Sequence[int]]

# Each method has inputs on which it takes hours. A run that is cut short counts as this long, in the peer's favour.
CPU_SECONDS = 10


def representation(kind: str, rows: Rows, options: str = "") -> str:
    body = "\n".join(" ".join(map(str, row)) for row in rows)
    return f"{kind}-representation\nbegin\n{len(rows)} {len(rows[0])} rational\n{body}\nend\n{options}\n"


def run(command: list[str], text: str = "") -> str:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    done = subprocess.run(command, input=text, capture_output=True, text=True, preexec_fn=limit, check=False)
    if done.returncode not in (0, -signal.SIGKILL):
        raise RuntimeError(f"{command[0]} failed: {done.stdout[-500:]} {done.stderr[-500:]}")
    return done.stdout


def lrs(text: str) -> str:
    """It reads its input again when it moves on to longer numbers, so that must be a file."""
    with tempfile.NamedTemporaryFile("w") as file:
        name = Path(file.name).name
        file.write(f"{name}\n{text}")
        file.flush()
        output = run(["lrs", file.name])
    # It leaves copies in /tmp, whatever TMPDIR says. This run's are those with its name.
    for copy in Path("/tmp").glob("lrs_restart*"):
        with suppress(OSError):
            if name in copy.read_text():
                copy.unlink()
    return output


def cdd(text: str) -> str:
    return run(["cddexec_gmp", "--rep"], text)


def cdd_programme(rows: Rows, objective: Sequence[int]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "programme.ine")
        path.write_text(representation("H", rows, "maximize\n" + " ".join(map(str, objective))))
        run(["scdd_gmp", str(path)])
        return "".join(solution.read_text() for solution in Path(folder).glob("*.lps"))


def parsed(output: str) -> tuple[list[list[Fraction]], list[list[Fraction]]]:
    """The rows of cddlib's answer, and apart from them its lines or equations."""
    head, body = output.split("begin")
    marked = re.search(r"linearity +\d+(.*)", head)
    linear = {int(number) - 1 for number in marked[1].split()} if marked else set()
    rows = [[Fraction(entry) for entry in line.split()] for line in body.split("end")[0].strip().splitlines()[1:]]
    return [row for at, row in enumerate(rows) if at not in linear], [rows[at] for at in sorted(linear)]


def linear_text(row: Sequence[int]) -> str:
    terms = (f"{'+' if entry > 0 else '-'} {abs(entry)}*x{at}" for at, entry in enumerate(row[1:], 1) if entry)
    return " ".join([str(row[0]), *terms])


def payload(kind: str, rows: Rows) -> dict[str, object]:
    variables = [f"x{at}" for at in range(1, len(rows[0]))]
    if kind == "V":
        return {"generators": [[str(entry) for entry in row[1:]] for row in rows], "variables": variables}
    return {"inequalities": [f"{linear_text(row)} >= 0" for row in rows], "variables": variables}
