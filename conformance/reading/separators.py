"""Splitting text into rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, takewhile

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " "}
ONE_COLUMN = "\x1f"  # a separator that no file holds
SAMPLE = 200  # lines
DECLARATION = re.compile(r'\A"?sep=([,;|\t ])"?\n')  # as Excel reads it
QUOTED = re.compile(r'"[^"\n]*"|\{[^{}\n]*\}')
DECIMAL_COMMA = re.compile(r"[-+−]?\d+(,\d+)?([eE][-+]?\d+)?")


def undecorated(text: str) -> str:
    """A table pasted from Markdown, or from the console of R or Python, without what they draw around it."""
    if text.startswith("```"):
        text = re.sub(r"(?m)^```.*", "", text)
    if "[,1]" in text[:1000] or "[1,]" in text[:1000]:
        return re.sub(r"\[(\d+),\]", r'"\1"', re.sub(r"\[,(\d+)\]", r"V\1", text))
    return text.replace("[", "").replace("]", "") if text.startswith("[[") else text


def separator_of(text: str, decimal: str | None) -> str | None:
    """The first separator that splits about half of the lines. None if a comma may be either thing."""
    if declared := DECLARATION.match(text):
        return declared[1]
    sample = (line[0][:2000].removeprefix("# ").strip(" ") for line in re.finditer(".+", text))
    lines = [QUOTED.sub("Q", line) for line in islice(filter(None, sample), SAMPLE)]
    rows = lines[max(len(lines) // 4, len(lines) > 1) :]  # titles say little about the rows
    found = [mark for mark in SEPARATORS.values() if 2 * sum(mark in row for row in rows) >= len(rows)]
    if found[:1] != [","]:
        return found[0] if found else ONE_COLUMN
    return _comma_or_decimals(lines, " " in found, decimal)


def _comma_or_decimals(lines: list[str], has_spaces: bool, decimal: str | None) -> str | None:
    """Commas that all stand alone between digits may be decimal ones."""
    with_commas = [word for line in lines for word in line.split() if "," in word]
    if decimal == "point" or not all(map(DECIMAL_COMMA.fullmatch, with_commas)):
        return ","
    if has_spaces:
        return " "
    if decimal == "comma":
        return ONE_COLUMN
    if len(lines) == 1 or DECIMAL_COMMA.fullmatch(lines[0]):
        return ","
    is_column_name = " " not in lines[0] and DECIMAL_COMMA.fullmatch(lines[1])
    return ONE_COLUMN if is_column_name or any(line.isdigit() for line in lines) else None


def split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its line."""
    if "{" in text and '"' not in text:  # a class typed as {A, B} is one cell
        text = QUOTED.sub(r'"\g<0>"', text)
    lines = DECLARATION.sub("\n", text, count=1).split("\n")
    comments = list(takewhile(lambda line: line.startswith("# "), lines))
    rows = _rows([line.removeprefix("# ") for line in comments] + lines[len(comments) :], separator)
    top = list(islice(rows, len(comments) + 1))
    # NumPy puts # before a header, and before a mere remark, which has no cell for each column.
    yield from ((line, row if len(row) == len(top[-1][1]) else [" ".join(row)]) for line, row in top)
    yield from rows


def _rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    ended = ((line.strip() if separator == " " else line) + "\n" for line in lines)
    reader, start = csv.reader(ended, delimiter=separator, skipinitialspace=True), 1
    for row in reader:
        yield start, [cell.strip() for cell in row]
        start = reader.line_num + 1
