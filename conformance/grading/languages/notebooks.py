"""The cells of code in a Jupyter notebook, or in an R Markdown or Quarto document."""

import json
import re
from collections import defaultdict
from typing import Any, NamedTuple

OPENS_A_CHUNK = re.compile(r"\s*`{3,}\s*\{(\w+)(.*)\}\s*")
CLOSES_A_CHUNK = re.compile(r"\s*`{3,}\s*")
NOT_EVALUATED = re.compile(r"\beval\s*=\s*F|#\|\s*eval:\s*false")


class Cell(NamedTuple):
    """A script is one cell."""

    source: str
    label: str  # how a message names it, such as "tp.ipynb cell 3"
    was_run: bool = False  # by its author, as far as the file tells
    first_line: int = 1


class Notebook(NamedTuple):
    language: str
    cells: list[Cell]


def is_jupyter(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"(cells|metadata|nbformat|worksheets)"', text))


def jupyter(text: str, name: str) -> Notebook:
    """Read format 3 or 4. Raises ValueError if the text is neither."""
    try:
        notebook = json.loads(text)
        sheets = notebook.get("worksheets", [notebook])
        code = [cell for sheet in sheets for cell in sheet["cells"] if cell["cell_type"] == "code"]
        cells = [_cell(cell, f"{name} cell {number}") for number, cell in enumerate(code, start=1)]
        return Notebook(_kernel_language(notebook.get("metadata") or {}), cells)
    except (AttributeError, LookupError, TypeError, RecursionError) as error:
        raise ValueError(name) from error


def _cell(cell: dict[str, Any], label: str) -> Cell:
    if "input" in cell:  # format 3
        return Cell("".join(cell["input"]), label, bool(cell.get("prompt_number")))
    return Cell("".join(cell["source"]), label, bool(cell.get("execution_count")))


def _kernel_language(metadata: dict[str, Any]) -> str:
    kernel, about = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    by_name = "r" if kernel.get("name") == "ir" else "python"  # Colab may give nothing else
    return (kernel.get("language") or about.get("name") or by_name).lower()


def markdown(text: str, name: str) -> Notebook:
    """The chunks of the language that has the most of them."""
    lines = [*text.split("\n"), "```"]
    chunks: dict[str, list[Cell]] = defaultdict(list)
    opening, start = None, 0
    for at, line in enumerate(lines):
        following = OPENS_A_CHUNK.fullmatch(line)
        if opening and (following or CLOSES_A_CHUNK.fullmatch(line)):
            source = "\n".join(lines[start:at])
            was_run = not NOT_EVALUATED.search(f"{opening[2]}\n{source}")
            chunks[opening[1].lower()].append(Cell(source, name, was_run, start + 1))
            opening = None
        if following:
            opening, start = following, at + 1
    language = max(("r", "python"), key=lambda language: len(chunks[language]))
    return Notebook(language, chunks[language])


def cells_of(name: str, content: bytes) -> list[Cell]:
    """The cells of a file of code, as a submission's process finds it: a notebook is stored as its cells."""
    if name.endswith((".ipynb", ".Rmd")):
        return [Cell(**cell) for cell in json.loads(content)]
    return [Cell(content.decode(errors="replace"), name)]


def stored(cells: list[Cell]) -> str:
    return json.dumps([cell._asdict() for cell in cells])
