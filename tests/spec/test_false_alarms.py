import pytest

from tools.false_alarms.programs import PROGRAMS
from tools.false_alarms.search import search


@pytest.mark.slow
def test_a_seeded_sample_of_valid_answers_is_accepted():
    tally, alarms = search(1200, seed=1)
    assert alarms == []
    assert tally["scipy", "pass"] > 400 and tally["fastcluster", "pass"] > 600
    assert sum(count for (_, status), count in tally.items() if status == "undecided") < 10


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_libraries_and_free_choices_drawn_by_lot_are_accepted(name):
    tally, alarms = search(40 if name == "mixture" else 120, seed=1, name=name)
    assert alarms == []
    assert {source for source, status in tally if status == "pass"} | {"R"} >= PROGRAMS[name].keys()
    assert sum(count for (_, status), count in tally.items() if status == "undecided") < 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "least"),
    [
        ("best_partitions", "ckwrap", 101),
        ("starts", "sklearn", 300),
        ("early_stops", "sklearn, given starts", 291),
    ],
)
def test_valid_answers_about_kmeans_are_accepted(name, source, least):
    tally, alarms = search(300, seed=2, name=name)
    assert alarms == [] and tally[source, "pass"] >= least
