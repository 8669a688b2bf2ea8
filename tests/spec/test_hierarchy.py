import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterspec import spec
from clusterspec.conformance import strategies
from clusterspec.engines import naive
from clusterspec.spec.hierarchy import hierarchy_of, indexed_hierarchy, ultrametric_of
from clusterspec.spec.tree import read_tree
from clusterspec.spec.ultrametric import upper_envelope

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@seeded
@given(strategies.hierarchies(), st.data())
def test_a_hierarchy_and_its_ultrametric_give_each_other(merges, data):
    index = indexed_hierarchy(read_tree(merges))
    table = ultrametric_of(index)
    assert spec.check_indexed_hierarchy(index, len(table)) and spec.check_stratified_hierarchy(
        index, len(table)
    )
    assert spec.check_cophenetic(table, merges) and hierarchy_of(table) == index
    other = naive.cophenetic(data.draw(strategies.hierarchies(len(table), len(table))))
    assert spec.check_ultrametric(upper_envelope([table, other]), separated=False)
    assert (upper_envelope([table, other]) >= table).all()


def test_nesting_and_growth_agree_with_a_look_at_every_pair():
    random, seen = np.random.default_rng(0), set()
    for _ in range(400):
        index = {(x,): 0 for x in range(5)} | {tuple(range(5)): 3}
        for size in random.integers(2, 5, 3):
            index[tuple(sorted(random.choice(5, size, replace=False).tolist()))] = int(random.integers(5))
        pairs = [(set(a), set(b), index[a] <= index[b]) for a in index for b in index]
        is_nested = all(not a & b or a <= b or b <= a for a, b, _ in pairs)
        grows = all(is_lower for a, b, is_lower in pairs if a < b)
        verdict = spec.check_indexed_hierarchy(index, 5)
        assert bool(spec.check_hierarchy(index, 5)) == is_nested and bool(verdict) == (is_nested and grows)
        if verdict.failed:
            a, b = verdict.witness.wrong
            assert (
                index[a] > index[b] and {*a} < {*b} if is_nested else {*a} & {*b} not in ({*a}, {*b}, set())
            )
        seen.add((is_nested, bool(verdict)))
    assert len(seen) == 3


def test_a_hierarchy_of_8192_points_needs_no_look_at_every_pair():
    sizes = 2 ** np.arange(14)
    index = {tuple(range(x, x + size)): size - 1 for size in sizes.tolist() for x in range(0, 8192, size)}
    assert spec.check_indexed_hierarchy(index, 8192) and spec.check_stratified_hierarchy(index, 8192)
    assert spec.check_hierarchy([*index, (4095, 4096)], 8192).witness.wrong[1][0] in (4095, 4096)


def test_a_cophenetic_table_may_be_condensed():
    merges = [[0, 1, 1, 2], [2, 3, 4, 3]]
    assert spec.check_cophenetic([1, 4, 4], merges)
    assert spec.check_cophenetic([4, 1, 4], merges).clause.id == "cophenetic.least-class"
