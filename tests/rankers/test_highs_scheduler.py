"""HiGHS keeps a scheduler for each thread, whose size is fixed by the first run there."""

from concurrent.futures import ThreadPoolExecutor

import highspy
import numpy as np
import pytest

from keyrank.graph.programme import best_order

CYCLE = np.array([[0, 3, -1], [-3, 0, 2], [1, -2, 0]])


def callers_run(threads):
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", threads)
    solver.addVar(0, 1)
    return solver.run()


@pytest.mark.parametrize("threads", [0, 1, 3])
def test_kemeny_leaves_the_callers_scheduler_as_it_was(threads, monkeypatch):
    monkeypatch.delattr("keyrank.graph.programme._improve")  # So that HiGHS must solve it.

    def on_a_new_thread():
        if threads:
            callers_run(threads)
        assert best_order(CYCLE).tolist() == [0, 1, 2]
        assert highspy.Highs.getThreadSchedulerNumThreads() == threads
        assert callers_run(threads or 2) == highspy.HighsStatus.kOk

    with ThreadPoolExecutor(1) as pool:
        pool.submit(on_a_new_thread).result()
