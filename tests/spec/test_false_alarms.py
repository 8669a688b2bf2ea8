from tools.false_alarms import search


def test_a_seeded_sample_of_valid_answers_is_accepted():
    tally, alarms = search(1200, seed=1)
    assert alarms == []
    assert tally["scipy", "pass"] > 400 and tally["fastcluster", "pass"] > 600
    assert sum(count for (_, status), count in tally.items() if status == "undecided") < 10
