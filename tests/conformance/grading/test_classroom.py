"""A whole class: the example lab, its pages, regrading, interruptions and clusters."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from clusterspec.conformance.grading.classroom import saved
from tests.browser import PHONE, browser_page, overflows
from tests.conformance.grading.lab import ASSIGNMENT, LAB, RIGHT, WRONG, rows, totals, with_cah, write
from tests.support import command

MAIN = [sys.executable, "-c", "from clusterspec.conformance.cli import main; main()"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write(folder, {"tp.toml": "time_limit = 2\n" + (LAB / "tp.toml").read_text(encoding="utf-8")})
    command("grade", folder / "tp.toml", LAB / "submissions", "--out", folder)
    return folder


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"tp.toml": ASSIGNMENT + "max_size = 8\n"}))
    return tmp_path


def test_the_example_lab(results):
    found = {row["student"].split()[0]: row for row in rows(results / "grades.csv")}
    assert list(found["Ada"]) == ["student", "inertie", "lien moyen", "centres mobiles", "total", "flags"]
    right = ["Ada", "Bao", "Cléo", "Dev", "Eli", "Fay", "Gus", "Hana", "Inès", "Jo"]
    assert [name for name, row in found.items() if row["total"] == "20"] == right
    assert all(0 < float(found[name]["lien moyen"]) <= 4 for name in ("Kim", "Lou", "Max", "Noa"))
    assert (float(found["Quin"]["total"]) < 1, found["Rui"]["total"]) == (True, "4")
    assert {name: row["flags"].partition(":")[0] for name, row in found.items() if row["flags"]} == {
        "Jo": "several-files",
        "Pia": "timeout",
        "Rui": "ready-made",
        "Sam": "missing-package",
        "Tia": "missing-function",
        "Uma": "no-code",
    }


def test_the_pages_in_a_browser(results):
    with browser_page(viewport=PHONE) as page:
        page.goto((results / "class.html").as_uri())
        assert not overflows(page)
        assert page.locator("#flags > li").count() == 6
        commonest = page.locator("#mistakes > li").first
        assert "WPGMA" in commonest.inner_text()
        commonest.get_by_role("link", name="Kim Plain-Mean").click()
        page.get_by_text("Cette entrée, pas à pas").wait_for()
        assert page.locator("#q2 svg").count() >= 3
        assert "Étape 3" in page.inner_text("#q2")
        for file in (results / "feedback").iterdir():
            page.goto(file.as_uri())
            assert not overflows(page), file


def test_what_a_student_writes_stays_text(scratch):
    name = "=<img src=x> #1%"
    write(scratch, {f"class/{name}.py": with_cah("raise ValueError('<img src=x>')")})
    command("grade", "tp.toml", "class")
    assert list(totals(Path("results"))) == [f"'{name}"]
    pages = list(Path("results").rglob("*.html"))
    assert len(pages) == 2
    assert all(
        "&lt;img" in (text := page.read_text(encoding="utf-8")) and "<img" not in text for page in pages
    )


def test_only_what_changed_is_graded_again(scratch):
    def grade(**files):
        write(scratch / "class", {f"{name}.py": text for name, text in files.items()})
        return command("grade", "tp.toml", "class", "-j", 1)

    assert "(2 graded, 0 unchanged)" in grade(al=WRONG, bo=WRONG)
    first = totals(Path("results"))
    Path("results/feedback/al.html").unlink()
    assert "(2 graded, 1 unchanged)" in grade(bo=RIGHT, cy=WRONG)
    assert totals(Path("results")) == {"al": first["al"], "bo": 10, "cy": first["al"]}
    assert Path("results/feedback/al.html").exists()
    assert "(0 graded, 3 unchanged)" in grade()
    write(scratch, {"tp.toml": ASSIGNMENT.replace("= 10", "= 20") + "max_size = 8\n"})
    assert "(3 graded, 0 unchanged)" in grade()


def test_state_of_format_1_still_opens_and_damaged_state_does_not(tmp_path):
    sample = Path(__file__).with_name("state-format-1.json")
    sheet = saved(sample).sheet
    assert (sheet.student, sheet.total, sheet.flags[0].kind) == ("Zoé Example", 6.5, "several-files")
    assert saved(write(tmp_path, {"cut.json": sample.read_bytes()[:50]}) / "cut.json") is None
    lacking = sample.read_bytes().replace(b"several-files", b"missing-package")
    assert saved(write(tmp_path, {"lacking.json": lacking}) / "lacking.json") is None


def start_grading(scratch, count, *options):
    """Gives the process once it has saved two results."""
    write(scratch / "class", {f"s{rank:02}.py": (RIGHT, WRONG)[rank % 2] for rank in range(count)})
    process = psutil.Popen([*MAIN, "grade", "tp.toml", "class", *options], stdout=subprocess.DEVNULL)
    while len(list(scratch.glob("results/state/*.json"))) < 2:
        assert process.poll() is None
        time.sleep(0.01)
    return process


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_loses_nothing_and_leaves_no_process(scratch, ending):
    process = start_grading(scratch, 12, "-j", "1")
    family = process.children(recursive=True)
    process.send_signal(ending)
    process.wait()
    alive = psutil.wait_procs(family, timeout=20)[1]
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    done = len(list(scratch.glob("results/state/*.json")))
    assert f"({12 - done} graded, {done} unchanged)" in command("grade", "tp.toml", "class")


def test_a_cluster_that_loses_a_worker_gives_the_same_marks(scratch, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("cluster")

    def dask(*words):
        common = [
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            "at.json",
        ]
        line = [sys.executable, "-m", "dask", *words, *common]
        return subprocess.Popen(line, cwd=elsewhere, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    cluster = [
        dask("scheduler", "--port", "0"),
        *(dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)),
    ]
    try:
        while not (
            found := re.search(
                r"tcp://[\d.:]+(?=\")", "".join(map(Path.read_text, elsewhere.glob("at.json")))
            )
        ):
            assert cluster[0].poll() is None
            time.sleep(0.05)
        process = start_grading(scratch, 16, "--scheduler", found[0])
        busy = next(worker for worker in cluster[1:] if psutil.Process(worker.pid).children())
        busy.kill()
        assert process.wait(120) == 0
    finally:
        for member in cluster:
            member.kill()
            member.wait()
    write(scratch / "pair", {"right.py": RIGHT, "wrong.py": WRONG})
    command("grade", "tp.toml", "pair", "--out", "local")
    assert list(totals(Path("results")).values()) == list(totals(Path("local")).values()) * 8
