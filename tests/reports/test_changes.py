import pytest

from clusterspec.reports.changes import changes, changes_as_text, has_regressions
from clusterspec.reports.record import Engine, Record, Result
from tests.conformance.engines import DISTANCES, clusterspec, write


def record(status="error", cases=100, seed=0, tried="abcd", failures=None, **fields):
    failed = {way: list(ids) for way, ids in fields.pop("failed", {}).items()}
    row = Result(
        engine="mine",
        operation="cut",
        clause="cut.well-formed",
        status=status,
        cases=cases,
        failures=sum(map(len, failed.values())) if failures is None else failures,
        failed_cases=failed,
        **fields,
    )
    return Record(
        format=1, seed=seed, engines=[Engine(name="mine", tried={"cut": list(tried)})], results=[row]
    )


RAISES = record(failed={"raised ValueError": "ab"})
COUNTED = record(failures=10, tried="")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (RAISES, record(failed={"raised ValueError": "ac"}), "1 more of the same cases fail, such as c"),
        (RAISES, record(failed={"raised KeyError": "ab"}), "a new way: raised KeyError"),
        (RAISES, record("fail", failed={"wrong answer": "a"}), "a new way: wrong answer"),
        (RAISES, record(cases=0, message="it must name k"), "in another way"),
        (RAISES, record("unsupported", cases=0), "No longer checked"),
        (record("pass"), record("undecided", cases=0), "No longer checked"),
        (
            record("pass", methods={"a": "pass", "b": "pass"}),
            record("pass", methods={"a": "pass", "b": "unsupported"}),
            "b",
        ),
        (COUNTED, record(failures=11), "11 of 100 cases fail, against 10 of 100"),
        (COUNTED, record("fail", failures=10), "in another way"),
        (COUNTED, record(failures=60, seed=1), "60 of 100"),
    ],
)
def test_what_is_worse_is_new(old, new, said):
    assert has_regressions(found := changes(old, new)) and said in changes_as_text(found)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (RAISES, RAISES),
        (RAISES, record(failed={"raised ValueError": "a"})),
        (RAISES, record(failed={"raised ValueError": "abz"})),  # the earlier run never reached z
        (RAISES, record(failed={"raised ValueError": "acd"}, seed=1)),
        (RAISES, record("pass")),
        (RAISES, Record(format=1, results=[])),
        (COUNTED, record(failures=15, cases=105)),
        (COUNTED, record(failures=14, seed=1)),
    ],
)
def test_what_is_not_shown_to_be_worse_is_not(old, new):
    assert not has_regressions(changes(old, new))


def test_an_engine_that_raised_on_some_inputs_and_now_raises_on_all(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("mine.py", DISTANCES.replace("return", "assert points.shape[1] > 1\n        return"))
    clusterspec("run", "mine.py", "--json", "old.json", status=1)
    assert "No new failure" in clusterspec("run", "mine.py", "--baseline", "old.json")
    write("mine.py", "def distances(points): assert False")
    output = clusterspec("run", "mine.py", "--baseline", "old.json", "--json", "new.json", status=1)
    assert "more of the same cases fail" in output and "No longer checked: 7" in output
    assert "New failures" in clusterspec("diff", "old.json", "new.json", status=1)


def test_a_failure_is_fixed_only_if_its_cases_were_run_again():
    assert "Fixed" in changes_as_text(changes(RAISES, record("pass")))
    assert "Passing, on other cases" in changes_as_text(changes(RAISES, record("pass", seed=1)))
