"""What is the teacher's stays unreadable, even among the libraries."""

import py_compile
import sys

import pytest

from clusterspec.conformance.grading.sandbox.policy import Policy
from tests.conformance.grading.lab import write
from tests.conformance.grading.programs import answer

READS = """
def f(x):
    import library
    found = [library.ONE]
    for path in PATHS:
        try:
            found.append(len(open(path, "rb").read()) > 0)
        except PermissionError:
            found.append(False)
    return found
"""


@pytest.mark.slow
def test_a_private_file_among_the_libraries(tmp_path, monkeypatch):
    monkeypatch.setattr("site.USER_BASE", str(tmp_path))
    libraries = tmp_path / "lib" / f"python3.{sys.version_info.minor}" / "site-packages"
    write(libraries, {"library.py": "ONE = 1", "solution.py": "TWO = 2", "class/ann.py": "THREE = 3"})
    monkeypatch.setenv("PYTHONPATH", str(libraries))
    (libraries / "alias.py").symlink_to(libraries / "solution.py")
    paths = [str(libraries / name) for name in ("solution.py", "alias.py", "class/ann.py")]
    source = f"PATHS = {[*paths, py_compile.compile(paths[0])]}{READS}"
    assert answer(source, policy=Policy(memory=257)) == [1, True, True, True, True]
    assert answer(source, policy=Policy(private=(paths[1], str(libraries / "class")))) == [1, *[False] * 4]
