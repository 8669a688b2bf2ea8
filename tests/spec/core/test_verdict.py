from clusterspec import spec


def test_a_verdict_says_on_what_it_rests():
    assert repr(spec.check_cover([[0]], 1)) == "holds"
    assert repr(spec.check_median_condition("single", [0, 1, 2])) == "holds on 2 cases"
    assert repr(spec.check_assign([1, 2], [0, 5], [0, 5])) == "holds (first_label = 1)"
    assert spec.check_assign([2, 1], [0, 5], [0, 5]).convention == "first_label = 1"
