import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import sorted_mst, vectorized
from clusterspec.spec.core.answers import read_table
from clusterspec.spec.core.space import Space
from clusterspec.spec.fast import memory
from clusterspec.spec.tree import largest_between
from tests.spec.shapes import points_of


def test_work_is_refused_only_if_it_needs_more_than_the_memory(monkeypatch):
    monkeypatch.setattr(memory, "capacity", lambda: 8 * 20_000**2)
    memory.require_tables(20_000)
    with pytest.raises(spec.InputError, match="20,000×20,000 table needs 6.4 GB of memory, but there is 3.2"):
        memory.require_tables(20_000, 2)


@pytest.mark.parametrize(
    ("work", "tables"),
    [
        (lambda: Space(range(50)).table, memory.WORKING_TABLES),
        (lambda: largest_between(np.arange(50), np.ones(49)), memory.WORKING_TABLES),
        (lambda: Space(range(50)).between(np.arange(50), np.arange(50)), 2),
        (lambda: read_table(np.ones(50 * 49 // 2)), 2),
    ],
)
def test_a_table_is_made_only_if_its_working_copies_fit(work, tables, monkeypatch):
    monkeypatch.setattr(memory, "capacity", lambda: tables * 8 * 50**2)
    assert work().shape == (50, 50)
    monkeypatch.setattr(memory, "capacity", lambda: tables * 8 * 50**2 - 1)
    with pytest.raises(spec.InputError, match="50×50 table needs"):
        work()


def test_a_container_limits_the_memory(monkeypatch, tmp_path):
    (tmp_path / "unlimited").write_text("max\n")
    (tmp_path / "limited").write_text("4096\n")
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [str(tmp_path / "none"), str(tmp_path / "unlimited")])
    assert memory.capacity.__wrapped__() > 2**28
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [str(tmp_path / "limited")])
    assert memory.capacity.__wrapped__() == 4096


def test_what_cannot_fit_is_refused_with_its_size(monkeypatch):
    points = points_of("normal", 1000, 30)
    merges = sorted_mst.linkage(points)
    monkeypatch.setattr(memory, "capacity", lambda: 1e6)
    for work in (
        lambda: spec.check_linkage(merges, "single", points),
        lambda: spec.check_linkage(merges, "average", points),
        lambda: spec.check_linkage_labels(range(1000), "ward", 1000, points),
        lambda: vectorized.linkage(points, method="complete"),
        lambda: vectorized.class_dissimilarity(points, a=range(500), b=range(500, 1000)),
        lambda: sorted_mst.subdominant(points),
    ):
        with pytest.raises(spec.InputError, match=r"needs [\d.]+ MB of memory, but there is 1\.0 MB"):
            work()
