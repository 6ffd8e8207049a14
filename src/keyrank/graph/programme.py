"""The Kemeny-Young order by the integer programme of Conitzer et al. (2006), for what `consensus` cannot search.

    maximise the sum over i < j of margin[i, j] x[i, j]        x[i, j] is 1 if i goes before j, else 0
    such that 0 <= x[i, j] + x[j, k] - x[i, k] <= 1            for all i < j < k, so that there is no cycle

`margin[i, j]` is how many lists put i before j, less how many put j before i. Every limit here counts steps and never
time, so that results repeat.
"""

from typing import Any

import highspy
import numpy as np

from keyrank.records import Array

LARGEST_PROGRAMME = 60
"""The most items in one programme."""
MOST_CONSTRAINTS = 2000
MOST_ROUNDS = 30
OPTIONS: dict[str, Any] = {"output_flag": False, "presolve": "off", "mip_rel_gap": 0.0}
LIMITS = {"mip_max_nodes": 20, "simplex_iteration_limit": 5000}


def best_order(margin: Array) -> Array:
    order = _solve(margin) if len(margin) <= LARGEST_PROGRAMME else None
    return _improve(margin) if order is None else order


def _solve(margin: Array) -> Array | None:
    """The best order, or None past the limits.

    Few of the constraints bind, so each is added only once a solution breaks it. The variables may be fractions until
    a solution that breaks none has any, which is rare.
    """
    pairs = np.triu_indices(len(margin), 1)
    column, before = np.zeros(margin.shape, np.int32), (margin > 0).astype(np.float64)
    column[pairs] = columns = np.arange(len(pairs[0]), dtype=np.int32)
    solver = _solver(-margin[pairs].astype(np.float64))
    for _ in range(MOST_ROUNDS):
        i, j, k = _cycles(before)
        if len(i):
            entries = np.stack([column[i, j], column[j, k], column[i, k]], axis=1).ravel()
            starts, signs = np.arange(0, len(entries), 3, dtype=np.int32), np.tile([1.0, 1.0, -1.0], len(i))
            solver.addRows(len(i), np.zeros(len(i)), np.ones(len(i)), len(entries), starts, entries, signs)
        elif np.abs(before - before.round()).max() > 1e-5:
            solver.changeColsIntegrality(len(columns), columns, np.ones(len(columns), np.uint8))
        else:
            return np.argsort(before.round().sum(axis=0))
        if solver.getNumRow() > MOST_CONSTRAINTS or not _run(solver):
            return None
        before[pairs] = solver.getSolution().col_value
        before.T[pairs] = 1 - before[pairs]
    return None


def _solver(costs: Array) -> highspy.Highs:
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, value in (OPTIONS | LIMITS).items():
        solver.setOptionValue(name, value)
    solver.addVars(len(costs), np.zeros(len(costs)), np.ones(len(costs)))
    solver.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)
    return solver


def _run(solver: highspy.Highs) -> bool:
    """Solve, and leave HiGHS's thread scheduler as it was.

    The first run on a thread makes a scheduler, whose size then binds every later run there, the caller's included.
    """
    callers_threads = highspy.Highs.getThreadSchedulerNumThreads()
    solver.setOptionValue("threads", callers_threads or 1)
    try:
        solver.run()
    finally:
        if not callers_threads:
            highspy.Highs.resetGlobalScheduler(True)
    return bool(solver.getModelStatus() == highspy.HighsModelStatus.kOptimal)


def _cycles(before: Array) -> tuple[Array, Array, Array]:
    """Each i < j < k whose constraint is broken."""
    upper = np.where(np.tri(len(before), dtype=np.bool_), np.nan, before).astype(np.float32)
    i, j, k = np.nonzero(np.abs(upper[:, :, None] + upper[None, :, :] - upper[:, None, :] - 0.5) > 0.5 + 1e-4)
    return i, j, k


def _improve(margin: Array) -> Array:
    """A good order without the programme: move each item to its best place, until no move gains."""
    order = list(range(len(margin)))
    for _ in range(MOST_ROUNDS):
        earlier = order.copy()
        for item in earlier:
            order.remove(item)
            order.insert(int(np.argmin(np.cumsum([0, *margin[item, order]]))), item)
        if order == earlier:
            break
    return np.array(order)
