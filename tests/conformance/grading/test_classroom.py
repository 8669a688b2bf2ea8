"""A whole class: the example lab, its pages, regrading, interruptions and clusters."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from clusterspec.conformance.grading import pool
from clusterspec.conformance.grading.results.state import State
from clusterspec.spec import InputError
from tests.browser import PHONE, browser_page, overflows
from tests.conformance.grading.lab import ASSIGNMENT, LAB, RIGHT, WRONG, rows, totals, with_cah, write, zipped
from tests.conformance.grading.results.term import (
    GRADES,
    MOODLE,
    column,
    override,
    page_of,
    type_into,
    worksheet,
)
from tests.support import command

pytestmark = pytest.mark.slow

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
    flags = {name: row["flags"].partition(":")[0] for name, row in found.items()}
    assert (flags["Noa"], flags["Cléo"]) == ("similar", "")
    assert {name: flag for name, flag in flags.items() if flag not in ("", "similar")} == {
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
        assert page.locator("h2").first.inner_text() == "À vous de décider"
        assert "Aucun code" in page.inner_text("#decisions #no-code")
        assert page.locator("#similar details[open] pre:has(mark)").count() == 2
        assert not re.search(r"\d\.\d", page.inner_text("#summary") + page.inner_text("#marks"))
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 700, "height": 1000})
        assert page.locator("#similar pre").last.is_visible()
        assert not overflows(page)
        page.emulate_media(media="screen")
        page.set_viewport_size(PHONE)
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
    write(tmp_path / "state", {"whole.json": sample.read_bytes(), "cut.json": sample.read_bytes()[:50]})
    whole = State(tmp_path).load("whole")
    assert whole.model_dump(exclude_unset=True) == json.loads(sample.read_bytes())
    sheet = whole.sheet
    assert (sheet.student, sheet.total, sheet.flags[0].kind) == ("Zoé Example", 6.5, "several-files")
    assert State(tmp_path).load("cut") is None


def test_ungraded_work_is_tried_again_and_everyone_is_when_a_package_is_installed(scratch, monkeypatch):
    write(scratch / "class", {"al.py": RIGHT, "bo.py": RIGHT, "cy.py": RIGHT})
    command("grade", "tp.toml", "class", "-j", 1)
    for file, is_manual in zip(Path("results/state").iterdir(), ("true", "false"), strict=False):
        waiting = f'"ungraded":"why","is_manual":{is_manual}'
        file.write_bytes(file.read_bytes().replace(b'"ungraded":null,"is_manual":false', waiting.encode()))
    assert "(1 graded, 2 unchanged)" in command("grade", "tp.toml", "class", "-j", 1)
    monkeypatch.syspath_prepend(
        write(scratch / "more", {"new-1.dist-info/METADATA": "Name: new\nVersion: 1"})
    )
    assert "(3 graded, 0 unchanged)" in command("grade", "tp.toml", "class", "-j", 1)


def test_a_fault_in_the_assignment_that_shows_late_leaves_nothing_written(scratch, monkeypatch):
    def faulty(workers, job, tasks, graded=pool.Workers.graded):
        yield next(graded(workers, job, tasks))
        raise InputError("line 2 of the adapter")

    monkeypatch.setattr(pool.Workers, "graded", faulty)
    write(scratch / "class", {"al.py": RIGHT, "bo.py": RIGHT})
    assert "adapter" in command("grade", "tp.toml", "class", "-j", 1, "--out", "new/results", status=2)
    assert not Path("new").exists()


def test_a_whole_term_loses_nothing(scratch):
    def grade(book, **handed_in):
        numbers = {"Zoé": "Zoé Martin_1", "Al": "Al Roe_2", "Bo": "Bo Lee_3"}
        download.update(
            {f"{numbers[name]}_assignsubmission_file/tp.py": text for name, text in handed_in.items()}
        )
        write(scratch, {"class.zip": zipped(download), "book.csv": book})
        said = command("grade", "tp.toml", "class.zip", "--gradebook", "book.csv", "-j", 1)
        return re.search(r"(\d) graded", said)[1], column(MOODLE, "Grade")

    download, nothing = {}, "def cah(points): pass"
    assert grade(worksheet(), Zoé=nothing, Al=nothing) == ("2", ["0", "0", ""])
    type_into(MOODLE, 1, "Grade", "12,5")
    assert grade(worksheet(), Bo=nothing) == ("1", ["0", "12.5", "0"])  # late work
    override("Bo Lee,average,4,Explained at the oral")
    assert grade(worksheet()) == ("0", ["0", "12.5", "8"])
    uploaded = worksheet("0.00", "12.50", "8.00", comment="Send it again")
    assert grade(uploaded, Zoé=RIGHT, Al=RIGHT) == ("2", ["20", "12.5", "8"])  # resubmissions
    type_into(GRADES, 2, "total", "9")
    write(scratch, {"tp.toml": "seed = 5\n" + ASSIGNMENT + "max_size = 8\n"})
    assert grade(worksheet("20.00", "13.00", "8.00", comment="Send it again")) == ("3", ["18", "13.00", "8"])
    assert column(MOODLE, "Feedback comments") == ["Send it again", "", "average: Explained at the oral"]
    assert ["kept:" in flags for flags in column(GRADES, "flags")] == [True, False, True]
    assert "9 / 10" in page_of("Zoé Martin")
    assert all(words in page_of("Bo Lee") for words in ("4 / 10", "Explained at the oral", "None"))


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


def test_ctrl_c_while_the_workers_start_leaves_no_traceback(scratch):
    write(scratch / "class", {"al.py": RIGHT, "bo.py": RIGHT})
    process = psutil.Popen([*MAIN, "grade", "tp.toml", "class"], stderr=subprocess.PIPE, process_group=0)
    while not any(
        "numpy" in each.path
        for child in process.children()
        if "spawn_main" in " ".join(child.cmdline())
        for each in child.memory_maps()
    ):
        assert process.poll() is None
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_a_cluster_that_loses_a_worker_gives_the_same_marks_and_losing_the_last_is_reported(
    scratch, tmp_path_factory, monkeypatch
):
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

        def lose_the_last(workers, job, tasks, graded=pool.Workers.graded):
            for worker in cluster[1:]:
                worker.kill()
            monkeypatch.setattr(pool, "CONNECTION_SECONDS", 1)
            return graded(workers, job, tasks)

        with monkeypatch.context() as patch:
            patch.setattr(pool.Workers, "graded", lose_the_last)
            said = command("grade", "tp.toml", "class", "--scheduler", found[0], "--out", "lost", status=2)
        assert "has had no worker" in said
    finally:
        for member in cluster:
            member.kill()
            member.wait()
    write(scratch / "pair", {"right.py": RIGHT, "wrong.py": WRONG})
    command("grade", "tp.toml", "pair", "--out", "local")
    assert list(totals(Path("results")).values()) == list(totals(Path("local")).values()) * 8
