"""Conventions are validated by name, wherever they were declared."""

import pytest

from clusterspec.spec import InputError
from clusterspec.spec.core.conventions import all_conventions, validated

PLUGIN = """
from clusterspec.spec import Convention, hookimpl

@hookimpl
def clusterspec_conventions():
    return [Convention("diameter", "How a diameter is measured", ("largest", "mean"))]
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    (tmp_path / "diameters.py").write_text(PLUGIN)
    (record := tmp_path / "diameters-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: diameters\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[clusterspec]\ndiameters = diameters:clusterspec_conventions\n")
    monkeypatch.syspath_prepend(tmp_path)
    all_conventions.cache_clear()
    yield
    all_conventions.cache_clear()


def test_a_plugin_declares_a_convention(plugin):
    assert validated({"diameter": "mean"}) == {"diameter": "mean"}
    with pytest.raises(InputError, match="did you mean 'largest'"):
        validated({"diameter": "larger"})


@pytest.mark.parametrize(
    ("conventions", "words"),
    [
        ({"max_iter": 5}, "did you mean 'max_iterations'"),
        ({"diameter": "mean"}, "unknown convention"),
        ({"metrics": "cosine"}, "A list of the names"),
        ({"metrics": []}, "A list of the names"),
        ({"metrics": ["cosinus"]}, "did you mean 'cosine'"),
    ],
)
def test_a_wrong_declaration_is_an_error(conventions, words):
    with pytest.raises(InputError, match=words):
        validated(conventions)
