import re
import tomllib

import pytest

from clusterspec.reports.language import french, translator
from clusterspec.spec import CLAUSES, InputError, check_linkage
from tests.french import texts, untranslated
from tests.support import ROOT


@pytest.mark.parametrize("folder", ["spec", "reports/figures", "conformance/diagnosis"])
def test_every_text_has_its_french(folder):
    assert untranslated(folder) == []


def test_the_scan_finds_statements_and_texts_passed_through_helpers():
    assert texts("spec") >= {clause.statement for clause in CLAUSES.values()} | {"{x} is related to itself"}


def test_the_scan_reports_new_texts_in_code_and_templates(tmp_path):
    (tmp_path / "new.py").write_text('C.fails("{x} is " "new", x=1)\nSentence("one" if x else "two")')
    (tmp_path / "new.html").write_text('{{ _("So is this") }} {{ _("wrong") }}')
    assert {"So is this", "{x} is new"} <= set(untranslated(tmp_path))
    assert {"one", "two", "wrong"} <= texts(tmp_path)


def test_translations_keep_their_placeholders():
    for english, translation in french().items():
        assert set(re.findall(r"{.*?}", translation)) == set(re.findall(r"{.*?}", english)), english


def test_no_two_catalogs_translate_one_text_differently():
    for catalog in (ROOT / "reports/french").glob("*.toml"):
        assert dict(tomllib.loads(catalog.read_text(encoding="utf-8")).items() - french().items()) == {}


def test_a_witness_is_said_in_french_with_names():
    witness = check_linkage([[1, 2, 2, 2], [0, 3, 1, 3]], "single", points=[0, 1, 3]).witness
    assert witness.say("ABC", translator("fr")) == (
        "l'étape 1 fusionne {B} et {C} à 2, mais {A} et {B} sont plus proches, à 1"
    )


def test_an_unknown_text_stays_english_and_an_unknown_language_is_refused():
    assert translator("fr")("no such text") == "no such text"
    with pytest.raises(InputError, match="en or fr"):
        translator("de")
