"""What the manual of the first release shows must keep working."""

import inspect
from importlib import import_module

import pytest

from clusterspec import spec
from clusterspec.conformance.operations.core.registry import operations
from tests.support import ROOT, command

RELEASED = [line.split() for line in (ROOT / "tests/released-names.txt").read_text().splitlines()]


def released(kind):
    return [words[1:] for words in RELEASED if words[0] == kind]


@pytest.mark.parametrize("words", released("import"), ids=lambda words: words[1])
def test_an_import_keeps_its_arguments_in_their_order(words):
    module, name, *arguments = words
    found = getattr(import_module(module), name)
    if arguments:
        parameters = inspect.signature(found).parameters
        positional = [each for each in arguments if not each.endswith("=")]
        assert list(parameters)[: len(positional)] == positional
        assert {each.rstrip("=") for each in arguments} <= parameters.keys()


@pytest.mark.parametrize("words", released("command"), ids=" ".join)
def test_a_command_keeps_its_options(words):
    shown = command(*(word for word in words if not word.startswith("-")), "--help").replace(",", " ").split()
    assert {word for word in words if word.startswith("-")} <= {*shown}


def test_operations_keep_their_arguments_and_clauses_their_ids():
    assert all({*names} <= {*operations()[name].names} for name, *names in released("operation"))
    assert {id for ids in released("clauses") for id in ids} <= spec.CLAUSES.keys()
