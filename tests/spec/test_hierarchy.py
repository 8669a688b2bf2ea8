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
