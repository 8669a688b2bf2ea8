"""One record, and every report that is drawn from it."""

import json
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from clusterspec.reports.record import read_record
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
        page.locator(".matrix button", has_text="✗ fail").first.click()
        opened = page.locator("[popover]:popover-open")
        for words in ("Under a tie", "are closer", "WPGMA", "clusterspec replay"):
            assert words in opened.inner_text()
        assert opened.locator("figure > svg").count() == 2
        page.keyboard.press("Escape")
        page.locator(".matrix button", has_text="! error").click()
        assert "<img src=x" in opened.inner_text() and page.title() != "hacked"
        assert requests == [reports["html"].as_uri()]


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
