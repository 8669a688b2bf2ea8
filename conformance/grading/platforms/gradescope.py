"""Gradescope: the autograder that a teacher uploads, and what it runs for each submission."""

import io
import json
import os
import zipfile
from importlib.metadata import requires, version
from importlib.resources import files
from pathlib import Path

from ....reports.files import write_atomically
from ....reports.grading.student import Feedback, gradescope_results
from ....spec import InputError
from ..assignment import read_assignment
from ..handout import TEMPLATES
from ..sandbox.launching import NoSandbox
from ..sandbox.policy import Isolation, Policy
from ..single_submission import mark_alone

PACKAGES = ("spec", "engines", "reports", "conformance")
REQUIREMENTS = "# What the students may import, besides NumPy and SciPy.\nmatplotlib\npandas\nscikit-learn\n"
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


def autograder(assignment: Path) -> bytes:
    """It carries this very clusterspec, so that it gives the marks that the teacher's machine gives."""
    read_assignment(assignment)
    needed = [each for each in requires("clusterspec") or () if "extra ==" not in each]
    contents: dict[str, str | bytes] = {
        "setup.sh": (TEMPLATES / "setup.jinja").read_text(encoding="utf-8"),
        "run_autograder": (TEMPLATES / "run_autograder.jinja").read_text(encoding="utf-8"),
        "assignment.toml": assignment.read_bytes(),
        "requirements.txt": REQUIREMENTS,
        "package/pyproject.toml": PROJECT.format(
            version=version("clusterspec"), dependencies=json.dumps(needed)
        ),
    }
    for package in PACKAGES:
        root = Path(str(files(f"clusterspec.{package}")))
        for path in sorted(root.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                contents[f"package/src/clusterspec/{package}/{path.relative_to(root).as_posix()}"] = (
                    path.read_bytes()
                )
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
    assignment = read_assignment(root / "source" / "assignment.toml")
    private = (root / "source", root / "results", root / "submission_metadata.json")

    def feedback(isolation: Isolation) -> Feedback:
        policy = Policy(isolation, assignment.memory_limit, tuple(map(str, private)))
        return mark_alone(assignment, assignment.seed, [root / "submission"], policy)

    try:
        return feedback("sandbox")
    except NoSandbox:
        if os.geteuid():
            raise
    print("This container has no Landlock: the submission runs as the user nobody.")
    for path in filter(Path.exists, private):
        path.chmod(0o700)
    return feedback("unprivileged")


if __name__ == "__main__":
    run(Path.cwd())
