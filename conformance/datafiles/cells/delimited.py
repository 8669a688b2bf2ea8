"""Text whose cells stand between separators, as in a CSV file."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, takewhile

from ..errors import ReadError

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
ONE_COLUMN = "\x1f"  # a separator that no file holds
SAMPLE = 200  # lines
DECLARATION = re.compile(r'\A"?sep=([,;|\t ])"?\n')  # as Excel reads it
QUOTED = re.compile(r'"[^"\n]*"')
BRACKETED = re.compile(r"[({\[][^(){}\[\]\n]*[)}\]]")  # with no other bracket inside
DECIMAL_COMMA = re.compile(r"[-+−]?\d+(,\d+)?([eE][-+]?\d+)?")


def without_brackets(text: str) -> str:
    """Each group between brackets becomes one letter."""
    count = 1
    while count:
        text, count = BRACKETED.subn("Q", text)
    return text


def separator_of(text: str, decimal: str | None) -> str | None:
    """The first separator that splits about half of the lines. None if a comma may be either thing."""
    if declared := DECLARATION.match(text):
        return declared[1]
    sample = (line[0][:2000].removeprefix("# ").strip(" ") for line in re.finditer(".+", text))
    lines = [without_brackets(QUOTED.sub("Q", line)) for line in islice(filter(None, sample), SAMPLE)]
    rows = lines[max(len(lines) // 4, len(lines) > 1) :]  # titles say little about the rows
    found = [mark for mark in SEPARATORS.values() if 2 * sum(mark in row for row in rows) >= len(rows)]
    if "|" in found and all("|" in line for line in lines):
        return "|"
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


def split(source: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its line."""
    lines = DECLARATION.sub("\n", text, count=1).split("\n")
    comments = list(takewhile(lambda line: line.startswith("# "), lines))
    rows = _rows(source, [line.removeprefix("# ") for line in comments] + lines[len(comments) :], separator)
    top = list(islice(rows, len(comments) + 1))
    # NumPy puts # before a header, and before a mere remark, which has no cell for each column.
    yield from ((line, row if len(row) == len(top[-1][1]) else [" ".join(row)]) for line, row in top)
    yield from rows


def _rows(source: str, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    ended = ((line.strip() if separator == " " else line) + "\n" for line in lines)
    reader, start = csv.reader(ended, delimiter=separator, skipinitialspace=True), 1
    for row in reader:
        if reader.line_num > start and _swallows_rows(row, separator, is_last=reader.line_num == len(lines)):
            raise ReadError(
                "{source} has a quote left open: row {row} runs on to row {last}",
                source=source,
                row=start,
                last=reader.line_num,
            )
        # pandas writes a missing value as "" where it would otherwise look like an empty row.
        line = lines[start - 1]
        cells = _rejoined(row, separator) if '"' not in line and BRACKETED.search(line) else row
        yield start, ['""'] if line == '""' else [cell.strip() for cell in cells]
        start = reader.line_num + 1


def _rejoined(row: list[str], separator: str) -> list[str]:
    """{A, B} is one cell, and so is ((A, B), C). A bracket that is never closed joins nothing."""
    cells, depth = [], 0
    for cell in row:
        if depth > 0:
            cells[-1] += separator + cell
        else:
            cells.append(cell)
        depth += sum(map(cell.count, "({[")) - sum(map(cell.count, ")}]"))
    return row if depth else cells


def _swallows_rows(row: list[str], separator: str, is_last: bool) -> bool:
    """Tell a quote left open from a cell of several lines."""
    inner = [line for cell in row for line in cell.split("\n")[1:]]
    return (is_last and row[-1].endswith("\n")) or any(
        line.count(separator) >= max(1, len(row) - 1) and separator != " " and re.search(r"\d", line)
        for line in inner
    )
