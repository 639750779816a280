"""Work through a large array a little at a time."""

from collections.abc import Iterator

import numpy as np

BLOCK = 2**15  # numbers handled at a time: few enough to stay in the processor's cache

# The C library hands freed memory straight back to the system, so that each block would
# have to fetch it afresh, until it has once seen a large piece come and go. This piece
# is never touched, and so it costs nothing.
np.empty(2**21)


def blocks(count: int, numbers_each: int) -> Iterator[slice]:
    """Cut `count` items into slices of about BLOCK numbers."""
    step = max(1, BLOCK // numbers_each)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))
