import os
from pathlib import Path

import pytest

from clusterspec.conformance.cli.outputs import protect
from tests.conformance import commands

call = commands.call

LINE = "name,x\nA,0\nB,1\nC,3\n"
SOLVE = "solve d.csv --method single -k 2"


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_refused_under_any_link(call, link):
    call(SOLVE, d=LINE)
    link("d.csv", "other.csv")
    assert "already used" in call(f"{SOLVE} --labels other.csv", 2)
    assert Path("d.csv").read_text() == LINE


@pytest.mark.parametrize("spelling", ["out.csv", "./out.csv", "new/../out.csv", "OUT.csv"])
def test_two_outputs_are_never_one_file(call, spelling):
    assert "already used" in call(f"{SOLVE} --labels out.csv --merges {spelling}", 2, d=LINE)
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("option", ["--labels", "--merges", "--html"])
def test_a_command_replaces_its_own_output_and_nothing_else(call, option):
    call(f"{SOLVE} {option} out", d=LINE)
    earlier = Path("out").read_bytes()
    call(f"{SOLVE} {option} out", d=LINE + "D,10\n")
    assert Path("out").read_bytes() != earlier
    assert "exists already" in call(f"{SOLVE} {option} mine.csv", 2, mine=LINE)
    assert Path("mine.csv").read_text() == LINE


@pytest.mark.slow
def test_every_report_and_the_autograder_are_known_again(call):
    kinds = ["html", "json", "junit", "markdown", "badge"]
    call("run naive -k partition_count " + " ".join(f"--{kind} {kind}" for kind in kinds))
    protect([], **{kind: Path(kind) for kind in kinds})
    call("new assignment")
    call("new autograder assignment.toml")
    assert "Wrote" in call("new autograder assignment.toml")
    assert "exists already" in call("new autograder assignment.toml --out json", 2)
