import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import vectorized
from tests.spec.alterations import outcome, renamed, with_rows_exchanged
from tests.spec.scan_paths import scan_path


@pytest.mark.parametrize("method", ["complete", "average", "weighted"])
def test_skipping_equal_points_changes_neither_verdict_nor_witness(method):
    random = np.random.default_rng(0)
    given = {"points": random.normal(size=(5, 2))[random.integers(5, size=16)] + 1000}
    if method != "weighted":
        given["weights"] = random.integers(1, 9, 16)
    merges, steps = vectorized.linkage(method=method, **given), set()
    for row in range(15):
        raised = merges + np.outer(np.arange(15) == row, [0, 0, 1e-3, 0])
        for answer in with_rows_exchanged(merges, row), renamed(merges, row, row + 1), raised:
            required = spec.check_linkage(answer, method, **given)
            with scan_path("blocked"):
                got = spec.check_linkage(answer, method, **given)
            assert outcome(got) == outcome(required)
            if required.witness:
                assert got.witness.wrong == required.witness.wrong
                assert got.witness.better_length == pytest.approx(required.witness.better_length)
                steps.add(required.witness.step)
    assert len(steps) == 15
