import numpy as np
from hypothesis import given, settings

from clusterspec import spec
from clusterspec.conformance import strategies
from clusterspec.spec import relations

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@seeded
@given(strategies.partitions(6))
def test_an_equivalence_and_a_partition_give_each_other(labels):
    relation = relations.equivalence_of(labels)
    classes = relations.equivalence_classes(relation)
    assert spec.check_partition(classes, 6)
    assert classes == sorted(tuple(np.flatnonzero(labels == label)) for label in set(labels))


def test_the_lexical_order_is_a_total_order():
    order = relations.lexical_order([(1, 2), (0, 9), (1, 0)])
    assert spec.check_order(order) and relations.check_total(order) and relations.check_reflexive(order)
    assert order.sum(axis=0).tolist() == [3, 1, 2]
    assert relations.check_irreflexive(~order)
