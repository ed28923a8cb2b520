"""Times the discrete table beside its peers, in one run. Run it with `tests/bench/run discrete`.

Each module named `discrete_*.py` here has `ROWS`, from a row's name to a function that makes a fresh `Job`. It may
also have `TIMED_VERIFIED`, the names of the rows whose peers check a proof, and `MORE_ROWS`, which `--more` adds.
"""

import importlib
from pathlib import Path

from table import option_parser, print_table


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--more", action="store_true", help="also time tasks beyond the published table")
    options = parser.parse_args()
    modules = [importlib.import_module(path.stem) for path in sorted(Path(__file__).parent.glob("discrete_*.py"))]
    rows = {name: make for module in modules for name, make in module.ROWS.items()}
    if options.more:
        rows |= {name: make for module in modules for name, make in getattr(module, "MORE_ROWS", {}).items()}
    print_table(rows, [name for module in modules for name in getattr(module, "TIMED_VERIFIED", [])], options)


if __name__ == "__main__":
    main()
