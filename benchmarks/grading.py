"""Time the grading of a class, beside Otter and beside one pytest process per submission.

    python benchmarks/grading.py [--otter-python PATH] [--large 2000]

Otter is installed in a scratch environment unless one is given. Every tool uses all the cores.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil
from tabulate import tabulate

from clusterspec.conformance.grading.assignment import read_assignment
from clusterspec.conformance.grading.marking.question_cases import question_cases
from clusterspec.conformance.grading.pool import all_cores

LAB = Path(__file__).parent.parent / "examples" / "lab"
PANDAS_LAB = LAB.parent / "labs" / "pandas"
CLASS = 200
PEER_SAMPLE = 24
OTTER = ["otter-grader==7.0.0", "ipykernel", "scipy"]
RIGHT = ["Ada Plain", "Bao Other-Tie", "Dev No-Empty-Class", "Oli Unweighted", "Ada Plain", "Bao Other-Tie"]
WRONG = ["Kim Plain-Mean", "Lou Centroid"]  # in their linkage
TELLING = ("average", "normalisation")  # the questions on which the wrong models lose marks
ONE_QUESTION = """
[[question]]
name = "average"
function = "cah"
operation = "linkage"
arguments = ["points"]
method = "average"
marks = 8
"""
# clusterspec judges an answer that it has already seen only once. With this, it sees none twice.
OWN_DIGITS = """
_cah = cah
def cah(points):
    return np.array(_cah(points)) * [1, 1, 1 + {rank} * 2.0**-51, 1]
"""
ORDINARY_TEST = """
def test_{seed}({fixture}):
    import numpy as np
    from scipy.cluster.hierarchy import linkage
    points = np.random.default_rng({seed}).normal(size=({seed} + 4, 2))
    assert np.allclose(np.array(cah(points))[:, 2], linkage(points, "average")[:, 2])
"""
OTTER_RUN = """
import sys
from otter.api import grade_submission
print(sum(grade_submission(path, sys.argv[1], quiet=True).total for path in sys.argv[2:]))
"""


def write_class(folder, count, all_differ):
    folder.mkdir()
    for rank in range(count):
        model = [*RIGHT, *WRONG][rank % len(RIGHT + WRONG)]
        source = (LAB / "submissions" / f"{model}.py").read_text(encoding="utf-8")
        ending = OWN_DIGITS.format(rank=rank) if all_differ else f"# {rank}\n"
        (folder / f"s{rank:04}.py").write_text(source + ending, encoding="utf-8")
    return folder


def write_pandas_class(folder):
    """Both models loop over `df.iloc`. The wrong one has two bugs."""
    folder.mkdir()
    right = (PANDAS_LAB / "submissions" / "right.py").read_text(encoding="utf-8")
    wrong = (PANDAS_LAB / "solution.py").read_text(encoding="utf-8")
    wrong = wrong.replace("(df.max() - df.min())", "df.max()").replace("centre) ** 2", "centre)")
    for rank in range(CLASS):
        source = right if is_right(rank) else wrong
        (folder / f"s{rank:04}.py").write_text(f"{source}# {rank}\n", encoding="utf-8")
    return folder


def is_right(rank):
    return rank % len(RIGHT + WRONG) < len(RIGHT)


def memory_of(process):
    """Shared pages count once."""
    try:
        return sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True)))
    except psutil.Error:
        return 0


def time_clusterspec(assignment, folder):
    question = next(each for each in read_assignment(assignment).questions if each.name in TELLING)
    out = Path(tempfile.mkdtemp(dir=folder.parent))
    line = [Path(sys.executable).with_name("clusterspec"), "grade", assignment, folder, "--out", out]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(line, stdout=subprocess.DEVNULL)
    with ThreadPoolExecutor(1) as waiter:
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter())[1])
        while not wait([ended], timeout=1).done:
            peak = max(peak, memory_of(process))
    with (out / "grades.csv").open(encoding="utf-8") as file:
        right = [float(row[question.name]) == question.marks for row in csv.DictReader(file)]
    assert right == [is_right(rank) for rank in range(len(right))]
    return ended.result() - start, peak


def time_on_all_cores(run, items):
    start = time.perf_counter()
    with ThreadPoolExecutor(all_cores()) as pool:
        results = list(pool.map(run, items))
    return time.perf_counter() - start, results


def time_pytest(scratch, files):
    tests = "".join(ORDINARY_TEST.format(seed=seed, fixture="") for seed in range(20))
    loading = "import os, runpy\ncah = runpy.run_path(os.environ['SUBMISSION'])['cah']\n"
    (scratch / "test_lab.py").write_text(loading + tests, encoding="utf-8")

    def run(file):
        settings = os.environ | {"SUBMISSION": str(file), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        line = [sys.executable, "-m", "pytest", "-q", "--tb=no", "test_lab.py"]
        return subprocess.run(line, cwd=scratch, env=settings, stdout=subprocess.DEVNULL).returncode

    seconds, statuses = time_on_all_cores(run, files)
    assert set(statuses) == {0, 1}
    return seconds


def install_otter(scratch):
    subprocess.run([sys.executable, "-m", "venv", scratch / "otter"], check=True)
    python = scratch / "otter" / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-q", *OTTER], check=True)
    return python


def time_otter(python, scratch, files):
    tests = "".join(
        "\n@test_case(points=1)" + ORDINARY_TEST.format(seed=seed, fixture="cah") for seed in range(20)
    )
    (scratch / "tests").mkdir()
    heading = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'average'\n"
    (scratch / "tests" / "average.py").write_text(heading + tests, encoding="utf-8")
    settings = os.environ | {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}

    def otter(*words):
        return subprocess.run([python, *words], cwd=scratch, env=settings, check=True, stdout=subprocess.PIPE)

    otter("-m", "otter", "generate", "-o", "autograder.zip")
    shares = [files[core :: all_cores()] for core in range(all_cores())]
    seconds, runs = time_on_all_cores(lambda share: otter("-c", OTTER_RUN, "autograder.zip", *share), shares)
    assert 0 < sum(float(run.stdout.split()[-1]) for run in runs) < 20 * len(files)
    return seconds


def rows(scratch, options):
    one = scratch / "one.toml"
    one.write_text(ONE_QUESTION, encoding="utf-8")
    usual = write_class(scratch / "usual", CLASS, all_differ=False)
    runs = [
        ("one question", one, usual),
        ("one question, no two answers alike", one, write_class(scratch / "unlike", CLASS, all_differ=True)),
        ("the example lab, three questions", LAB / "assignment.toml", usual),
        ("the pandas lab, nine questions", PANDAS_LAB / "lab.toml", write_pandas_class(scratch / "pandas")),
    ]
    if options.large:
        runs.append(("one question", one, write_class(scratch / "large", options.large, all_differ=False)))
    for name, path, folder in runs:
        assignment = read_assignment(path)
        cases = sum(len(asked.marked) for asked in question_cases(assignment, assignment.seed))
        yield f"clusterspec, {name}", cases, len(list(folder.iterdir())), *time_clusterspec(path, folder)
    sample = sorted(usual.iterdir())[:PEER_SAMPLE]
    yield "one pytest process each, no sandbox", 20, len(sample), time_pytest(scratch, sample), None
    python = options.otter_python or install_otter(scratch)
    yield "Otter 7.0 by its API, no sandbox", 20, len(sample), time_otter(python, scratch, sample), None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--otter-python", type=lambda path: Path(path).absolute(), metavar="PATH")
    parser.add_argument("--large", type=int, default=2000, help="the size of the large class; 0 for none")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        found = list(rows(Path(scratch), options))
    rates = [count / seconds for _, _, count, seconds, _ in found]
    table = [
        [*row[:4], rate, rate / rates[-1], rate / rates[-2], row[4] and row[4] >> 20]
        for row, rate in zip(found, rates, strict=True)
    ]
    header = ["tool", "cases", "submissions", "seconds", "a second", "× Otter", "× pytest", "peak MB"]
    print(f"{all_cores()} cores\n\n{tabulate(table, header, 'github', floatfmt='.1f')}")


if __name__ == "__main__":
    main()
