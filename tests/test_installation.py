"""Installed in a new environment, from a wheel and from a git URL, and run outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import numpy as np
import pytest

from tests.conformance.engines import WPGMA, clusterspec, write
from tests.support import ROOT, require

pytestmark = pytest.mark.slow

SOURCES = ("spec", "engines", "reports", "conformance")


def call(*command, cwd=None, status=0):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


def environment(folder, *libraries):
    """Its Python and its site-packages. The libraries are lent by their folders, to save a download."""
    venv.create(folder, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    write(Path(paths["purelib"], "lent.pth"), *map(str, libraries))
    return Path(paths["scripts"], "python"), Path(paths["purelib"])


def install(python, source):
    call(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--ignore-installed", source
    )


@pytest.fixture
def checkout(tmp_path):
    for name in (*SOURCES, "launcher", "examples/plugin"):
        shutil.copytree(
            ROOT / name, tmp_path / "checkout" / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path / "checkout")
    return tmp_path / "checkout"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_outside_the_checkout(tmp_path, checkout, source):
    python, packages = environment(tmp_path / "env", sysconfig.get_path("purelib"))
    if source == "wheel":
        call(sys.executable, "-m", "build", "--outdir", tmp_path, checkout)
        install(python, *tmp_path.glob("*.whl"))
    else:
        require("git")
        for words in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=test", "-c", "user.email=t@example.org", "commit", "-m", "."],
        ):
            call("git", *words, cwd=checkout)
        install(python, f"git+{checkout.as_uri()}")
    installed = {path.relative_to(packages / "clusterspec") for path in (packages / "clusterspec").rglob("*")}
    assert installed >= {
        path.relative_to(checkout) for name in SOURCES for path in (checkout / name).rglob("*")
    }
    shutil.rmtree(checkout)
    output = call(python.with_name("clusterspec"), "run", WPGMA, "--html", "r.html", cwd=tmp_path, status=1)
    assert "that is WPGMA" in output and "<svg" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "Usage: clusterspec" in call(python, "-m", "clusterspec", "--help", cwd=tmp_path)


def test_an_installed_plugin_is_found_and_a_broken_one_stops_no_other(tmp_path, checkout, monkeypatch):
    python, packages = environment(tmp_path / "env")
    install(python, checkout / "examples/plugin")
    (packages / "broken-1.dist-info").mkdir()
    write(packages / "broken-1.dist-info/METADATA", "Name: broken\nVersion: 1")
    write(
        packages / "broken-1.dist-info/entry_points.txt", "[clusterspec]\nbroken = absent:clusterspec_engines"
    )
    monkeypatch.syspath_prepend(packages)
    monkeypatch.setenv("PYTHONPATH", str(packages))
    output = clusterspec("run", "kruskal")
    assert "the plugin broken (absent:clusterspec_engines) is broken" in output
    assert "kruskal 5 clauses hold" in output


def test_an_engine_runs_in_an_environment_with_only_numpy(tmp_path):
    python, packages = environment(tmp_path / "env")
    for path in Path(np.__file__).parent.parent.glob("numpy*"):
        (packages / path.name).symlink_to(path)
    assert "No module named" in call(python, "-c", "import clusterspec", cwd=tmp_path, status=1)
    assert "that is WPGMA" in clusterspec("run", WPGMA, "--python", python, status=1)
    assert "No module named 'scipy'" in clusterspec("run", "scipy", "--python", python, status=1)
