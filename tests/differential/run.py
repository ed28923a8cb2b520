"""Compares verified answers with FLINT's and PARI's on random inputs. `tests/run differential` runs it.

Each module named `cases_*.py` here has `CASES`, a list of functions. One takes a `random.Random` and returns a
capability's id, a payload, and a function that says whether the peer agrees with the result's `output`.
"""

import importlib
import sys
from pathlib import Path

from comparison import compare, option_parser

HERE = Path(__file__).parent
sys.set_int_max_str_digits(0)


def main():
    parser = option_parser(__doc__, 10_000)
    parser.add_argument("names", nargs="*", help="only the cases whose module or name holds one of these words")
    options = parser.parse_args()
    cases = [case for path in sorted(HERE.glob("cases_*.py")) for case in importlib.import_module(path.stem).CASES]
    words = options.names or [""]
    cases = [case for case in cases if any(word in f"{case.__module__}.{case.__name__}" for word in words)]
    compare(cases, options)


if __name__ == "__main__":
    main()
