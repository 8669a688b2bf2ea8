"""The docs' examples, run as a reader would.

In a `console` block, the `$ ` lines run in a folder that holds a copy of examples/, and the other lines
must be in the output, in order. `...` stands for anything. A `pycon` block is a doctest. A block whose
fence names a file, as in "```python title=mine.py", is first saved under that name. One that says "from=FILE"
must be an excerpt of that file.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from clusterspec.spec.core.conventions import all_conventions
from tests.support import ROOT, require
from tools.generate_docs import generated

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+)| from=\S+)?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def check_console(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, expected in COMMAND.findall(block):
        require("Rscript" if "Rscript" in command else "bash")
        done = subprocess.run(
            ["bash", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"PATH": path},
            check=False,
        )
        assert not re.search("Traceback|a fault in clusterspec", done.stdout), done.stdout
        assert expected or not done.returncode, done.stdout
        rest = " ".join(done.stdout.split())
        for piece in (" ".join(piece.split()) for piece in re.split(r"\n|\.\.\.", expected)):
            assert piece in rest, f"$ {command}\n{done.stdout}"
            rest = rest[rest.index(piece) + len(piece) :]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(kind in ("console", "pycon") for kind, _, _ in blocks(page))],
    ids=lambda page: page.name,
)
@pytest.mark.slow
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, title, block in blocks(page):
        if title:
            Path(title).write_text(block, encoding="utf-8")
        elif kind == "console":
            check_console(block)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs


def test_excerpts_are_those_of_their_files():
    pattern = re.compile(r"^```\w+ from=(\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
    excerpts = [each for page in PAGES for each in pattern.findall(page.read_text(encoding="utf-8"))]
    assert excerpts
    for file, excerpt in excerpts:
        assert excerpt in (ROOT / file).read_text(encoding="utf-8"), file


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)([^)#]+)", BLOCK.sub("", page.read_text(encoding="utf-8"))):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_the_generated_pages_are_current():
    for name, content in generated().items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == content, (
            "run python -m tools.generate_docs"
        )


def test_the_manual_lists_every_convention():
    manual = (ROOT / "docs/engines.md").read_text(encoding="utf-8")
    assert [name for name in all_conventions().by_name if f"| `{name}` |" not in manual] == []
