"""Work that is shared among threads comes back whole and in order."""

import numpy as np
import pytest

from clusterspec.spec.fast import threads


@pytest.mark.parametrize("cores", [1, 2])
def test_threads_act_as_map_under_the_callers_errstate(cores, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: cores)
    with np.errstate(divide="ignore"):
        inverses = list(threads.in_threads(lambda x: 1 / x, np.arange(9.0)))
    assert inverses == [np.inf, *(1 / x for x in range(1, 9))]


def test_slices_cover_their_range_however_small_the_step():
    assert threads.slices(5, 3, 1) == [slice(1, 4), slice(4, 5)]
    assert threads.slices(2, 0) == [slice(0, 1), slice(1, 2)]
