import ast
import re

import numpy as np
import pytest

from clusterspec.reports.language import translator
from clusterspec.spec import CLAUSES, InputError, check_linkage
from clusterspec.spec.core.wording import Sentence
from tests.support import ROOT
from tools.translations import FOLDERS, KEYWORDS, messages, translations


def nodes(kind):
    for path in (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, kind):
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def test_the_catalog_holds_every_message_and_no_other():
    found = messages()
    assert found == translations().keys(), "run python -m tools.translations"
    assert found >= {clause.statement for clause in CLAUSES.values()}


def test_no_message_is_written_in_a_way_that_babel_cannot_read():
    unreadable = []
    for place, call in nodes(ast.Call):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        for position in KEYWORDS.get(name, ()):
            if len(call.args) >= position and isinstance(call.args[position - 1], ast.IfExp | ast.JoinedStr):
                unreadable.append(place)
    assert unreadable == []


def test_babel_knows_every_function_that_takes_a_message():
    takers = {
        function.name
        for _, function in nodes(ast.FunctionDef)
        if "template" in [each.arg for each in function.args.posonlyargs + function.args.args]
    }
    assert takers - {"__init__"} <= KEYWORDS.keys()


def test_new_messages_are_found_in_code_and_in_templates(tmp_path):
    (tmp_path / "new.py").write_text('C.fails("{x} is " "new", x=Sentence("nested"))')
    (tmp_path / "new.html").write_text('{{ _("So is this") }}')
    assert messages(tmp_path) == {"So is this", "{x} is new", "nested"}


def test_translations_keep_their_placeholders():
    for english, translation in translations().items():
        assert set(re.findall(r"{.*?}", translation)) == set(re.findall(r"{.*?}", english)), english


def test_a_witness_is_said_in_french_with_names():
    witness = check_linkage([[1, 2, 2, 2], [0, 3, 1, 3]], "single", points=[0, 1, 3]).witness
    assert witness.say("ABC", translator("fr")) == (
        "l'étape 1 fusionne {B} et {C}, distants de 2, mais {A} et {B} sont plus proches, à 1"
    )


def test_an_unknown_text_stays_english_and_an_unknown_language_is_refused():
    assert translator("fr")("no such text") == "no such text"
    with pytest.raises(InputError, match="en or fr"):
        translator("de")


def test_french_has_decimal_commas_semicolons_and_the_terms_of_the_course():
    sentence = Sentence(
        "{clause} {x} {y}", clause=Sentence("linkage.closest-pair"), x=2.5, y=np.array([1.5, 2])
    )
    assert sentence.say(None, translator("fr")) == "méthode directe 2,5 (1,5 ; 2)"
    assert str(sentence) == "linkage.closest-pair 2.5 (1.5, 2)"


def test_two_long_vectors_are_shown_where_they_differ():
    sentence = Sentence("{got}, not {required}", got=np.zeros(30), required=np.eye(30)[11])
    assert str(sentence) == "0 in coordinate 12 of 30, not 1 in coordinate 12 of 30"
