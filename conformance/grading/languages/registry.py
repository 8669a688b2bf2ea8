"""The languages, and which of them a file is written in."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from .language import Language
from .notebooks import Notebook, is_jupyter, jupyter, markdown, stored
from .python.language import Python
from .r.language import R

PYTHON = Python()
LANGUAGES: dict[str, Language] = {language.name: language for language in (PYTHON, R())}
SCRIPTS = {language.suffix[1:].lower(): language for language in LANGUAGES.values()}
# A browser may add the second suffix.
CODE = re.compile(rf"(?i)\.({'|'.join(SCRIPTS)}|ipynb|rmd|qmd)(\.txt|\.json)?$")


class Code(NamedTuple):
    name: str  # with the suffix that its content deserves
    language: Language
    text: str  # a notebook's cells are joined
    content: str  # as the submission's process finds it


def is_code(file: str) -> bool:
    return bool(CODE.search(file))


def code_in(file: str, text: str) -> list[Code]:
    """The script or notebook itself, after any script that it writes. Raises ValueError if it is damaged."""
    found = CODE.search(file)
    assert found
    stem, suffix = file[: found.start()], found[1].lower()
    if suffix == "ipynb" or is_jupyter(text):
        return list(_in_notebook(f"{stem}.ipynb", jupyter(text, f"{stem}.ipynb")))
    text = re.sub(r"\r\n?", "\n", text)
    if language := SCRIPTS.get(suffix):
        return [Code(stem + language.suffix, language, text, text)]
    return list(_in_notebook(f"{stem}.Rmd", markdown(text, f"{stem}.Rmd")))


def _in_notebook(name: str, notebook: Notebook) -> Iterator[Code]:
    language, cells = LANGUAGES.get(notebook.language, PYTHON), []
    for cell in notebook.cells:
        written = language.written_files(cell)
        for script, text in written.items():
            yield Code(str(PurePosixPath(name).parent / script), language, text, text)
        if not written:
            cells.append(cell)
    yield Code(name, language, "\n".join(cell.source for cell in cells), stored(cells))
