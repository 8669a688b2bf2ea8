import pytest

from tools.false_alarms_kmeans import search


@pytest.mark.slow
def test_a_seeded_sample_of_valid_answers_is_accepted():
    tally, alarms = search(300, seed=2)
    assert alarms == []
    assert tally["best_partitions", "ckwrap", "pass"] > 100 and tally["starts", "sklearn", "pass"] == 300
    assert tally["early_stops", "sklearn, given starts", "pass"] > 290
