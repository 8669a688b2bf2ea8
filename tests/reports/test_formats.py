"""One record, and every report that is drawn from it."""

import json
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from clusterspec.reports.markdown import markdown
from clusterspec.reports.record import Counterexample, Record, Result, read_record
from clusterspec.reports.terminal import terminal
from tests.browser import PHONE, browser_page, overflows
from tests.conformance.engines import DISTANCES, WPGMA, clusterspec, write
from tests.support import ROOT

SAMPLE = Path(__file__).with_name("format-1.json")
MARKUP = "<img src=x onerror=document.title='hacked'> | [link](x) \x1b[2J"
FORMATS = ("json", "html", "junit", "markdown", "badge")


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    rude = write(folder / "rude.py", f"def linkage(points, method): raise ValueError({MARKUP!r})")
    options = [word for name in FORMATS for word in (f"--{name}", folder / f"report.{name}")]
    clusterspec("run", "vectorized", WPGMA, rude, "-k", "linkage", *options, status=1)
    return {name: folder / f"report.{name}" for name in FORMATS}


@pytest.mark.slow
def test_the_record_follows_the_published_schema(reports):
    record = json.loads(reports["json"].read_bytes())
    jsonschema.validate(record, json.loads((ROOT / "docs/report.schema.json").read_bytes()))
    height = next(
        r for r in record["results"] if (r["engine"], r["clause"]) == ("my_engine", "linkage.height")
    )
    assert (record["format"], height["status"], height["counterexample"]["size"]) == (1, "fail", 4)
    [both] = [each for each in record["comparisons"] if each["engines"] == ["vectorized", "my_engine"]]
    assert both["same"] + both["different"] + both["wrong"] == height["cases"]
    assert both["same"] and both["wrong"] >= height["failures"]


def test_a_record_of_format_1_opens_whole():
    assert read_record(SAMPLE).model_dump(mode="json", exclude_unset=True) == json.loads(SAMPLE.read_bytes())


def test_junit_has_a_test_for_each_clause(reports):
    root = ElementTree.parse(reports["junit"]).getroot()
    assert (root.get("tests"), root.get("failures"), root.get("errors")) == ("24", "2", "1")
    assert "WPGMA" in root.find("testsuite[@name='my_engine']/testcase[@name='linkage.height']/failure").text


def test_markdown_and_the_badge_keep_an_engines_words_as_text(reports):
    markdown = reports["markdown"].read_text(encoding="utf-8")
    assert "&lt;img" in markdown and "\\[link\\]" in markdown and "\x1b" not in markdown
    assert "3 of 15 clauses fail" in "".join(ElementTree.parse(reports["badge"]).getroot().itertext())


def test_a_cell_of_the_page_opens_on_its_counterexample(reports):
    with browser_page(viewport=PHONE) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(reports["html"].as_uri())
        assert not overflows(page)
        page.locator(".matrix a", has_text="✗").first.click()
        opened = page.locator("details:has(:target)")
        assert "WPGMA" in page.locator(".cause:has(:target) > p").inner_text()
        for words in ("Under a tie", "are closer", "clusterspec replay"):
            assert words in opened.inner_text()
        assert opened.locator("figure > svg").count() == 2
        assert opened.locator("pre").first.evaluate("code => code.scrollWidth <= code.clientWidth")
        page.locator(".matrix a", has_text="!").first.click()
        assert "<img src=x" in opened.inner_text() and page.title() != "hacked"
        assert page.locator(".cause").count() == 2
        assert requests == [reports["html"].as_uri()]


def test_a_long_report_has_a_row_for_each_operation_and_an_entry_for_each_cause():
    example = Counterexample(size=50, arguments={"points": [[1.5] * 20] * 50}, snippet="its whole input")
    broken = {"status": "fail", "diagnosis": "it rounds", "counterexample": example}
    results = [
        Result(engine="mine", operation=name, clause=f"{name}.c{rank}", **{"status": "pass"} | outcome)
        for name in "abcdefghij"
        for rank, outcome in enumerate([{}, {}, broken if name in "ab" else {}])
    ]
    record = Record(format=1, results=results)
    for text in terminal(record), markdown(record):
        assert text.count("it rounds") == 1 and text.count("✗ 1 of 3 fail") == 2 and "b.c2" in text
        assert text.count("1.5") < 20 and "its whole input" not in text
    assert "j.c0" not in terminal(record) and "j.c0" in markdown(record)


def test_the_better_merge_and_the_true_height_are_where_the_witness_says(reports):
    closest, height = (
        result.counterexample
        for result in read_record(reports["json"]).failures
        if result.engine == "my_engine"
    )
    assert closest.witness.endswith(f"are closer, at {closest.picture.better_height:g}")
    assert height.witness.endswith(f"should be {height.picture.true_height:g}")


@pytest.mark.slow
def test_a_baseline_fails_only_on_new_failures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    broken_cut = "def cut(merges, k): return [0] * (len(merges) + 1)"
    clusterspec("run", write("mine.py", DISTANCES, broken_cut), "--json", "old.json", status=1)
    assert "No new failure" in clusterspec("run", "mine.py", "--baseline", "old.json")

    write("mine.py", DISTANCES.replace("return", "return 2 *"), "from clusterspec.engines.naive import cut")
    against = clusterspec("run", "mine.py", "--baseline", "old.json", "--json", "new.json", status=1)
    for output in (against, clusterspec("diff", "old.json", "new.json", status=1)):
        new, fixed = output.rpartition("New failures")[2].split("Fixed")
        assert "distances.value pass → fail" in new and "cut.class-count fail → pass" in fixed


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (SAMPLE.read_bytes()[:500], "is cut off"),
        (b'{"name": "a package"}', "is not a clusterspec report"),
        (b'{"format": 1, "results": [{"engine": "a"}]}', "results.0.operation"),
        (b'{"format": 99}', "upgrade"),
        (b"\xff\x00", "not JSON"),
    ],
    ids=["cut off", "foreign", "incomplete", "later", "binary"],
)
def test_a_bad_record_is_refused_by_name(tmp_path, content, said):
    (bad := tmp_path / "bad.json").write_bytes(content)
    for words in (["diff", SAMPLE, bad], ["run", WPGMA, "--baseline", bad]):
        output = clusterspec(*words, status=2)
        assert "bad.json" in output and said in output
