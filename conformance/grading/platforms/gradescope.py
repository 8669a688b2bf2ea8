"""Gradescope: the autograder that a teacher uploads, and what it runs for each submission."""

import contextlib
import io
import json
import os
import signal
import time
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import requires, version
from importlib.resources import files
from pathlib import Path

from ....reports.document import Document
from ....reports.files import write_atomically
from ....reports.grading.record import Mark, Marksheet
from ....reports.grading.student import Feedback, Section, gradescope_results
from ....spec import InputError
from ..assignment import Question, read_assignment
from ..handout import TEMPLATES, portable
from ..labs.solution import job_for, require_full_marks, solution_of
from ..languages.registry import PYTHON
from ..marking.marker import Job, mark
from ..sandbox.confinement import strongest_isolation
from ..sandbox.faults import NoSandbox
from ..sandbox.policy import Isolation, Policy
from ..submissions.archives import distinct, folder_entries
from ..submissions.contents import Contents, unpack

ASSIGNMENT = "assignment.toml"
SECONDS = 500  # of the 600 that Gradescope gives by default
SHARE = 0.5  # of the time left, for a question that is not the last
USUAL_MEMORY, OWN_MEMORY, LEAST_MEMORY = 768, 400, 128  # MB: the container's, ours, a submission's
MEMORY_FILES = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
PACKAGES = ("spec", "engines", "reports", "conformance")
REQUIREMENTS = "# What the students may import, besides NumPy and SciPy.\nmatplotlib\npandas\nscikit-learn\n"
INSTALL_R = "DEBIAN_FRONTEND=noninteractive apt-get install -y r-base-core r-recommended\n"
PROJECT = """\
[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"

[project]
name = "clusterspec"
version = "{version}"
dependencies = {dependencies}

[tool.setuptools.package-data]
"*" = ["**/*"]
"""


class OutOfTime(BaseException):
    """Not an Exception, which marking would take for a fault of its own."""


def autograder(assignment: Path) -> bytes:
    """It carries this very clusterspec, so that it gives the marks that the teacher's machine gives."""
    lab = read_assignment(assignment)
    job = job_for(lab, lab.seed, Policy(strongest_isolation(), lab.memory_limit))
    require_full_marks(job)
    needed = [each for each in requires("clusterspec") or () if "extra ==" not in each]
    contents: dict[str, str | bytes] = {
        "setup.sh": (TEMPLATES / "setup.jinja").read_text(encoding="utf-8"),
        "run_autograder": (TEMPLATES / "run_autograder.jinja").read_text(encoding="utf-8"),
        "requirements.txt": REQUIREMENTS,
        "package/pyproject.toml": PROJECT.format(
            version=version("clusterspec"), dependencies=json.dumps(needed)
        ),
    }
    own = portable(assignment, ASSIGNMENT, job, "solution")
    if taken := [name for name in own if name in contents or name.startswith("package/")]:
        raise InputError(f"{assignment}: the autograder has a {taken[0]} of its own: rename yours")
    contents |= own
    if lab.files.solution and any(each is not PYTHON for each in solution_of(lab).languages.values()):
        contents["setup.sh"] = f"{contents['setup.sh']}{INSTALL_R}"
    for package in PACKAGES:
        root = Path(str(files(f"clusterspec.{package}")))
        for path in sorted(root.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                inside = path.relative_to(root).as_posix()
                contents[f"package/src/clusterspec/{package}/{inside}"] = path.read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if name in ("setup.sh", "run_autograder") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def run(root: Path) -> None:
    results = root / "results" / "results.json"
    write_atomically(results, gradescope_results(0, "The autograder did not finish: tell your teacher.", []))
    try:
        write_atomically(results, _feedback(root).as_gradescope())
    except InputError as error:
        write_atomically(results, gradescope_results(0, f"Tell your teacher: {error}", []))
        raise SystemExit(str(error)) from None


def _feedback(root: Path) -> Feedback:
    assignment = read_assignment(root / "source" / ASSIGNMENT)
    private = (root / "source", root / "results", root / "submission_metadata.json")
    contents = unpack(distinct(folder_entries(root / "submission", ignored=set())))
    deadline = time.monotonic() + SECONDS

    def feedback(isolation: Isolation) -> Feedback:
        policy = Policy(isolation, min(assignment.memory_limit, _memory_left()), tuple(map(str, private)))
        job = job_for(assignment, assignment.seed, policy)
        return _mark_in_time(job, contents, deadline)

    try:
        return feedback("sandbox")
    except NoSandbox:
        if os.geteuid():
            raise
    print("This container has no Landlock: the submission runs as the user nobody.")
    for path in filter(Path.exists, private):
        path.chmod(0o700)
    return feedback("unprivileged")


def _memory_left() -> int:
    """In MB. Beyond the container's memory, the autograder would be killed with the submission."""
    stated = (file.read_text(encoding="ascii").strip() for file in MEMORY_FILES if file.exists())
    container = next((int(text) >> 20 for text in stated if text.isdigit()), USUAL_MEMORY)
    return max(LEAST_MEMORY, container - OWN_MEMORY)


def _mark_in_time(job: Job, contents: Contents, deadline: float) -> Feedback:
    """At its time limit Gradescope gives 0 for everything, so no question may take all the time left."""
    assignment, sections, flags = job.assignment, [], []
    for asked in job.questions:
        share = 1 if asked is job.questions[-1] else SHARE
        try:
            with _alarm(share * (deadline - time.monotonic())):
                part = mark(replace(job, questions=[asked]), "submission", contents)
        except OutOfTime:
            sections.append(_out_of_time(asked.question, assignment.language))
        else:
            sections += part.sections
            flags += part.sheet.flags
    marks = [section.mark for section in sections]
    sheet = Marksheet(student="submission", marks=marks, flags=list(dict.fromkeys(flags)))
    return Feedback(assignment.title, assignment.language, sheet, sections)


@contextlib.contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise OutOfTime

    before = signal.signal(signal.SIGALRM, ring)
    try:
        signal.alarm(max(1, int(seconds)))
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)


def _out_of_time(question: Question, language: str) -> Section:
    why = Document(language).words("Gradescope had no time left for this question: tell your teacher.")
    ungraded = Mark(question=question.name, earned=0, out_of=question.marks, ungraded=why)
    return Section(ungraded, Document(language), Document(language))


if __name__ == "__main__":
    run(Path.cwd())
