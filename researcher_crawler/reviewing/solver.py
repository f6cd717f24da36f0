"""Share out reviews so that the total fit is greatest: a transportation problem, solved by HiGHS."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linprog

PAIRS_A_ROUND = 8  # for each paper and each reviewer, beyond those that a paper needs
TOLERANCE = 1e-7

Matrix = NDArray[np.float64]
Pairs = NDArray[np.bool_]


def _solve(fits: Matrix, pairs: Pairs, wanted: int, caps: Sequence[int]) -> tuple[Pairs, Matrix]:
    """Solve with `pairs` alone. Return the pairs chosen, and what each pair would add at the dual prices."""
    count = len(fits)
    papers, reviewers = np.nonzero(pairs)
    # An empty slot costs more than any reshuffle could gain, and a paper's second more than its first,
    # so that a shortage is spread over the papers.
    gap_costs = np.repeat(np.arange(1, wanted + 1), count) * (min(fits.shape) + 1.0)
    columns = len(papers) + len(gap_costs)
    rows = np.concatenate([papers, np.tile(np.arange(count), wanted)])
    result = linprog(
        np.concatenate([-fits[pairs], gap_costs]),
        A_eq=sparse.coo_array((np.ones(columns), (rows, np.arange(columns))), (count, columns)),
        b_eq=np.full(count, wanted),
        A_ub=sparse.coo_array(
            (np.ones(len(papers)), (reviewers, np.arange(len(papers)))), (len(caps), columns)
        ),
        b_ub=caps,
        bounds=(0, 1),
        method="highs-ds",  # Simplex ends on a corner, and this problem's corners are whole numbers.
    )
    if not result.success:
        raise RuntimeError(f"The solver failed: {result.message}")
    chosen = np.zeros_like(pairs)
    chosen[pairs] = result.x[: len(papers)] > 0.5
    return chosen, fits + result.eqlin.marginals[:, None] + result.ineqlin.marginals


def _most_promising(gains: Matrix, count: int) -> Pairs:
    best = np.zeros(gains.shape, bool)
    for axis in (0, 1):
        order = np.argsort(-gains, axis=axis).take(range(min(count, gains.shape[axis])), axis)
        np.put_along_axis(best, order, True, axis)
    return best & (gains > TOLERANCE)


def best_assignment(
    fits: Matrix, wanted: int, caps: Sequence[int], is_allowed: Callable[[int, int], bool]
) -> Pairs:
    """Fill as many of each paper's `wanted` slots as can be, and of such assignments take the best.

    `fits` has a row a paper and a column a reviewer, with values from 0 to 1. Few pairs can matter, so we
    start with the likeliest, and add those that the dual prices favour until there are none. The result is
    the best over all pairs, though `is_allowed` is asked about few of them.
    """
    tried, allowed, chosen = (np.zeros(fits.shape, bool) for _ in range(3))
    tried[:, np.equal(caps, 0)] = True
    gains = fits + 1
    while (new := _most_promising(np.where(tried, 0, gains), wanted + PAIRS_A_ROUND)).any():
        tried |= new
        allowed[new] = [is_allowed(paper, reviewer) for paper, reviewer in np.argwhere(new).tolist()]
        chosen, gains = _solve(fits, allowed, wanted, caps)
    return chosen
