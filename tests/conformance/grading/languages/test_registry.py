"""Finding the code in a file, and its language."""

import json

import pytest

from clusterspec.conformance.grading.languages.registry import code_in
from tests.conformance.grading.programs import contents_of, jupyter

OLD = {"worksheets": [{"cells": [{"cell_type": "code", "input": ["a\n", "b"]}, {"cell_type": "heading"}]}]}
DOCUMENT = "---\ntitle: x\n---\n```{r one, echo=FALSE}\r\na\r\n```\ntext\n```\nshown\n```\n```{R}\nb"


@pytest.mark.parametrize(
    "file, text, found",
    [
        ("tp.r.txt", "a\r\nb", ("tp.R", "r", "a\nb")),
        ("tp.ipynb", json.dumps(OLD), ("tp.ipynb", "python", "a\nb")),
        ("tp.ipynb", jupyter("a", "b", kernelspec={"name": "ir"}), ("tp.ipynb", "r", "a\nb")),
        ("tp.py", jupyter("a", language_info={"name": "R"}), ("tp.ipynb", "r", "a")),
        ("tp.rmd", DOCUMENT, ("tp.Rmd", "r", "a\nb")),
        ("tp.qmd", "```{python}\na\n```", ("tp.Rmd", "python", "a")),
    ],
)
def test_code_is_found(file, text, found):
    [code] = code_in(file, text)
    assert (code.name, code.language.name, code.text) == found


@pytest.mark.parametrize("text", ["[]", '{"cells": 3}', '{"cells": [{"cell_type": "code"}]}', "[" * 10**5])
def test_a_damaged_notebook_is_said_to_be(text):
    assert "damaged" in str(contents_of({"tp.ipynb": text}).unreadable[0])


def test_the_helper_of_a_file_is_no_candidate():
    files = {
        "tp.R": "source('C:/me/tools.R')\nf <- function(x) 1",
        "tools.R": "f = function(x) 2",
        "g.R": "f(1)",
    }
    assert contents_of(files).candidates("f") == ["tp.R"]


SOLUTIONS = {
    "tp.py": 'def f(points: Table, k=(1, 2)):\n    """Sum \\\\ it."""\n    return SECRET\nprint(f)',
    "tp.R": "x <- 1\n#' Sum \\ it.\nf <- function(points, # a (table\n  k = c(1, ')')) {\n  SECRET\n}",
}


@pytest.mark.parametrize("file", SOLUTIONS)
def test_a_starter_keeps_signatures_and_documentation_but_no_body(file):
    contents = contents_of({file: SOLUTIONS[file]})
    [function] = contents.functions(file)
    assert function[:4] == ("f", ("points", "k"), "Sum \\ it.", ("k",))
    starter = contents.languages[file].starter("A lab\nin two lines", [function])
    assert "SECRET" not in starter
    [again] = contents_of({file: starter}).functions(file)
    assert again == function


def test_a_class_is_listed_with_its_methods():
    contents = contents_of({"tp.py": "class M:\n    def __init__(self, k): 1\n    def fit(self, X): 2"})
    [model] = contents.functions("tp.py")
    assert [model.parameters, model.methods[1].parameters] == [("k",), ("X",)]
    assert "    def fit(self, X):" in contents.languages["tp.py"].starter("", [model])


@pytest.mark.parametrize(
    "rubbish", ["%time\n" * 3000, "oops(:\n" * 50, "x = " + "-" * 10**5 + "1\n", "'\\d'\n"], ids=len
)
def test_functions_are_listed_whatever_else_the_file_holds(rubbish):
    contents = contents_of({"tp.py": f"{rubbish}def f(x): 1"})
    assert [function.name for function in contents.functions("tp.py")] == ["f"]
