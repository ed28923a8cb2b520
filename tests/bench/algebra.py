"""Times the algebra table beside FLINT and PARI, in one run. Run it with `tests/bench/run algebra`."""

from collections.abc import Callable
from functools import partial

from algebra_rows import ROWS, TIMED_VERIFIED
from table import Job, option_parser, print_table


def prepared(make: Callable[[], Job], only_flint: bool) -> Job:
    job = make()
    if only_flint and not job.capability.startswith("integer"):
        job.peers.pop("PARI", None)
    return job


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--only-flint", action="store_true", help="skip PARI on matrices and polynomials")
    options = parser.parse_args()
    rows = {name: partial(prepared, make, options.only_flint) for name, make in ROWS.items()}
    print_table(rows, TIMED_VERIFIED, options)


if __name__ == "__main__":
    main()
