"""One row of inputs for every capability."""

import rows_algebra
import rows_discrete
import rows_logic
from draw import Json, rng

ROWS = rows_algebra.ROWS | rows_discrete.ROWS | rows_logic.ROWS


def payload(capability: str, times: int, seed: int) -> Json:
    """An input of so many times the usual size."""
    usual, make = ROWS[capability]
    rng.seed(f"{capability} {times} {seed}")
    return make(usual * times)
