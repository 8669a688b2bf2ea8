"""Every sentence has a wrong engine that is told it, and a near miss that is not."""

import ast
import pickle
import zlib
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from clusterspec.conformance.cases import Case, suite
from clusterspec.conformance.diagnosis import diagnose
from clusterspec.spec.core.wording import Sentence
from tests.conformance.in_process import InProcess
from tests.support import ROOT
from tools.translations import messages

pytestmark = pytest.mark.slow

FILES = sorted(Path(__file__).with_name("wrong").glob("*.py"))
WRONG = [
    pytest.param(words, source, id=f"{path.stem}: {words}")
    for path in FILES
    for words, source in import_module(f"tests.conformance.diagnosis.wrong.{path.stem}").WRONG
]
DECLARING = ("mistakes.py", "other_distances.py")  # with the modules that import the ways to declare one
SHARE = 8  # one case in so many is run, since a diagnosis has inputs of its own


class NearMiss(InProcess):
    """The wrong engine, but right on a quarter of the inputs, and answering for other data on another."""

    def call(self, arguments):
        quarter = zlib.crc32(pickle.dumps(arguments)) % 4
        if quarter > 1:
            return super().call(arguments)
        case = Case("", self.operation, arguments)
        [(subject, value), *_] = case.given()
        if quarter:
            value = subject.restricted(value, np.roll(np.arange(case.size), 1))
            value = value + 1 if isinstance(value, int) else subject.scaled(value, lambda x: 1.5 * x)
        return self.operation.reference(**arguments | {subject.name: value})


def diagnosis_of(engine, method, share):
    largest = 30 if share > 1 else 160
    cases = [case for case in suite(engine.operation) if case.size <= largest or case.space is None]
    return diagnose(engine.examined([case for case in cases if case.method == method][::share]), method)


@cache
def told(words, source):
    """A rare mistake needs the whole run."""
    engine = InProcess(source)
    for share in (SHARE, 1):
        for method in engine.methods():
            if (found := diagnosis_of(engine, method, share)) and words in str(found.sentence):
                return found, method, share
    pytest.fail(f"it is told: {found and found.sentence}")


def templates(sentence):
    inner = [fact for fact in sentence.facts.values() if isinstance(fact, Sentence)]
    return {sentence.template}.union(*map(templates, inner))


@pytest.mark.parametrize(("words", "source"), WRONG)
def test_a_wrong_engine_is_told_its_mistake_and_a_near_miss_is_not(words, source):
    found, method, share = told(words, source)
    # These two stay true of a near miss. Every other engine here shows that they are not said lightly.
    if found.kind != "unrepeatable" and not str(found.sentence).startswith("no cause is proven"):
        near = diagnosis_of(NearMiss(source), method, share)
        assert near is None or str(near.sentence) != str(found.sentence)


def test_every_sentence_has_a_wrong_engine():
    said = {template for each in WRONG for template in templates(told(*each.values)[0].sentence)}
    declared = messages(ROOT / "conformance/diagnosis")
    for path in (ROOT / "conformance/operations").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if path.name != "__init__.py" and (path.name in DECLARING or "core.mistakes import" in source):
            declared |= sentences_in(source)
    assert sorted(declared - said) == []


def sentences_in(source):
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    return {call.args[0].value for call in calls if ast.unparse(call.func) == "Sentence"}
