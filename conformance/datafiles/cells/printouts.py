"""Text that a program laid out in its own way. Each function gives its rows of cells, or None."""

import csv
import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from ....spec.core.wording import Sentence

Rows = list[tuple[int, list[str]]]  # each with the number of its line
Lines = list[tuple[int, str]]

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
ARFF_ATTRIBUTE = re.compile(r"""(?i)@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(.*)""")
MATLAB_START = re.compile(r"\s*(>>.*\s+)*\w+ =[ \t]*\n")
MATLAB_SCALE = re.compile(r"1\.0+(e[-+]\d+) \*")
MATLAB_COLUMNS = re.compile(r"Columns? \d+( (through|and) \d+)?:?")
PYTHON_ARRAY = re.compile(
    r"(?s)\s*(?:\w+ ?= ?(?=\[\s*\[|np))?(?:(?:np\.)?array\(|tensor\()?(\[.*\])(?:,\s*dtype=[^()]*)?\)?\s*"
)
PYTHON_ROW = re.compile(r"\[([^\[\]]*)\]")
PYTHON_CELL = re.compile(r"""'([^']*)'|"([^"]*)"|np\.\w+\('?([^()']*)'?\)|([^\s,]+)""")
EQUATION = re.compile(r"[dD]\( *([^(),;]+?) *[,;] *([^(),;]+?) *\) *= *(\S+?)[,;]?(?:\s|$)")
CLUSTER = r"\w+|\{[^{}]*\}|\([^()]*\)"
MERGE_SENTENCE = re.compile(
    r"(?i)(?:(?:(?:step|[ée]tape) )?(\d+) ?[:.)] )?(?:merge |join |on (?:fusionne|regroupe) |fusion de )?"
    rf"({CLUSTER}) (?:and|with|et|avec|[+∪]) ({CLUSTER})"
    r",? (?::|->|→|[dh] =|at(?: distance| height| level)?|à(?: la distance| la hauteur)?|au niveau) (\S+?)\.?"
)
R_VECTOR_LINE = re.compile(r"\s*\[(\d+)\]\s+(.*)")


class Printout(NamedTuple):
    rows: Rows
    layout: Sentence
    word_columns: tuple[int, ...] = ()  # declared to hold no measures, even if they look like numbers


def printout_of(text: str) -> Printout | None:
    """The first that knows the text. Only the last two may begin alike."""
    layouts = _arff, _matlab, _python_array, _r_vector, _equations, _sentences, _phylip, _aligned, _spaced
    for layout in layouts:
        if printout := layout(text):
            return printout
    return None


def _lines(text: str) -> Lines:
    return [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]


def _arff(text: str) -> Printout | None:
    if not re.match(r"(?i)(?:\s|%.*+)*+@relation\b", text):
        return None
    lines = [(number, line.strip()) for number, line in _lines(text) if not line.lstrip().startswith("%")]
    top = list(takewhile(lambda each: each[1].startswith("@"), lines))
    attributes = [found for _, line in top if (found := ARFF_ATTRIBUTE.fullmatch(line))]
    rows = [(top[-1][0], [found[1] or found[2] or found[3] for found in attributes])]
    for number, line in lines[len(top) :]:
        separator, quote = "," if "," in line else " ", '"' if '"' in line else "'"
        cells = csv.reader(
            [line.replace("\t", " ")], delimiter=separator, quotechar=quote, skipinitialspace=True
        )
        rows.append((number, [cell.strip() for cell in next(cells)]))
    kinds = [found[4].lower() for found in attributes]
    words = [
        column for column, kind in enumerate(kinds) if not kind.startswith(("numeric", "real", "integer"))
    ]
    return Printout(rows, Sentence("an ARFF file"), tuple(words))


def _matlab(text: str) -> Printout | None:
    """`Z =`, then perhaps a factor such as `1.0e+03 *`, then one or several blocks of columns."""
    if not MATLAB_START.match(text):
        return None
    lines = [(number, line.strip()) for number, line in _lines(text) if not line.lstrip().startswith(">>")]
    exponent, blocks = "", [[]]
    for number, line in lines[1:]:
        if scale := MATLAB_SCALE.fullmatch(line):
            exponent = scale[1]
        elif MATLAB_COLUMNS.fullmatch(line):
            blocks.append([])
        else:
            blocks[-1].append((number, [cell if cell == "0" else cell + exponent for cell in line.split()]))
    rows = _side_by_side([block for block in blocks if block])
    return Printout(rows, Sentence("printed by MATLAB")) if rows else None


def _python_array(text: str) -> Printout | None:
    """A list or an array, or one of rows. Long rows run over several lines."""
    array = PYTHON_ARRAY.fullmatch(text)
    if array is None or not re.fullmatch(r"R|\[R(,?R)*,?\]", "".join(PYTHON_ROW.sub("R", array[1]).split())):
        return None
    rows = [["".join(cell) for cell in PYTHON_CELL.findall(row)] for row in PYTHON_ROW.findall(array[1])]
    return Printout(list(enumerate(rows, start=1)), Sentence("printed by Python"))


def _r_vector(text: str) -> Printout | None:
    """Each line begins with the rank of its first value, as in `[5] 2 2`."""
    if not re.match(r"\s*\[1\]\s", text):
        return None
    cells: list[str] = []
    for _, line in _lines(text):
        found = R_VECTOR_LINE.fullmatch(line)
        if found is None or int(found[1]) != len(cells) + 1:
            return None
        cells += next(csv.reader([found[2]], delimiter=" ", skipinitialspace=True))
    return Printout([(1, cells)], Sentence("printed by R"))


def _equations(text: str) -> Printout | None:
    """`d(A, B) = 2`, once or several times in each line."""
    if not EQUATION.match(text.lstrip()) or EQUATION.sub("", text).strip(",; \t\n"):
        return None
    rows = [(number, list(cells)) for number, line in _lines(text) for cells in EQUATION.findall(line)]
    return Printout(rows, Sentence("written as equations"))


def _sentences(text: str) -> Printout | None:
    """`Step 1: merge A and B at distance 2`, or `{A} ∪ {B} : 2`, in every line."""
    if not MERGE_SENTENCE.match(_unbracketed(text.lstrip()[:500])):
        return None
    rows: Rows = []
    for number, line in _lines(text):
        if (found := MERGE_SENTENCE.fullmatch(_unbracketed(line.strip()))) is None:
            return None
        rows.append((number, list(found.groups(""))))
    return Printout(rows, Sentence("written as sentences"))


def _unbracketed(sentence: str) -> str:
    return re.sub(r"\([dh] ?= ?(\S+)\)", r": \1", sentence)


def _phylip(text: str) -> Printout | None:
    """The number of points, then for each its name and its distances, which may run over several lines."""
    count = re.match(r"\s*(\d{1,6})[ \t]*\n(?=\s*\S+[ \t\n])", text)
    if count is None or (n := int(count[1])) < 2:
        return None
    (top, _), *lines = _lines(text)
    rows: Rows = []
    for number, line in lines:
        words = line.split()
        name = list(takewhile(lambda word: not NUMBER.fullmatch(word), words))
        name = name or (words[:1] if len(lines) == n and len(words) == n + 1 else [])
        if name:
            rows.append((number, [" ".join(name), *words[len(name) :]]))
        elif rows:
            rows[-1][1].extend(words)
        else:
            return None
    lower, lengths = list(range(n + 1)), [len(row) - 1 for _, row in rows]
    if lengths not in ([n] * n, lower[:-1], lower[1:], lower[:-1][::-1], lower[1:][::-1]):
        return None
    return Printout([(top, ["", *(row[0] for _, row in rows)]), *rows], Sentence("a PHYLIP file"))


def _aligned(text: str) -> Printout | None:
    """As R and pandas print: named rows under an indented header, in as many blocks as the screen needs."""
    if not re.match(r"(?: *\n)*+ +\S", text) or "\t" in text:
        return None
    blocks: list[Lines] = []
    for number, line in _lines(text):
        if line.startswith(" "):
            blocks.append([])
        blocks[-1].append((number, line.removesuffix("\\").rstrip()))
    if min(map(len, blocks), default=0) < 2:
        return None
    indent = min(len(block[0][1]) - len(block[0][1].lstrip()) for block in blocks)
    lines = [line for block in blocks for _, line in block]
    side = max(
        (at for at in range(indent) if not any(line[at : at + 1].strip() for line in lines)), default=0
    )
    names = [[(number, [line[:side].strip()]) for number, line in block] for block in blocks]
    if not side or len({tuple(name for _, (name,) in block) for block in names}) > 1:
        return None
    rows = _side_by_side([names[0], *(_aligned_cells(block, side) for block in blocks)])
    if len(rows) > 2 and not any(rows[1][1][1:]) and all(all(cells) for _, cells in rows[2:]):
        del rows[1]  # pandas gives the title of the index a line of its own
    return Printout(rows, Sentence("printed in aligned columns")) if rows else None


def _spaced(text: str) -> Printout | None:
    """Two spaces or more between the cells of every line, where words such as `pH index` have one."""
    if "  " not in text.lstrip().partition("\n")[0].strip() or re.search(r"[\t;|]|, ", text):
        return None
    rows = [(number, re.split(r"  +", line.strip())) for number, line in _lines(text)]
    phrases = [cell.split() for _, cells in rows for cell in cells if " " in cell]
    are_words = phrases and not any(re.search(r"^\W*\d", word) for phrase in phrases for word in phrase)
    is_table = len(rows) > 2 and len({len(cells) for _, cells in rows}) == 1
    return Printout(rows, Sentence("cells between several spaces")) if are_words and is_table else None


def _aligned_cells(block: Lines, side: int) -> Rows:
    """The columns end where the cells of the first and last rows do. Empty if some cell does not fit them."""
    words = (word for _, line in (block[1], block[-1]) for word in re.finditer(r"\S+", line))
    ends = sorted({word.end() for word in words if word.start() > side})
    spans, rows = list(pairwise([side, *ends])), []
    for number, line in block:
        cells = [line[start:end].strip() for start, end in spans]
        is_header = not rows
        if not spans or len(line) > ends[-1] or any(line[start : start + 1].strip() for start, _ in spans):
            return []
        if (is_header and not all(cells)) or (not is_header and any(" " in cell for cell in cells)):
            return []
        rows.append((number, cells))
    return rows


def _side_by_side(blocks: list[Rows]) -> Rows:
    """Empty if the blocks have not all the same number of rows."""
    if len(set(map(len, blocks))) != 1:
        return []
    return [(parts[0][0], [cell for _, row in parts for cell in row]) for parts in zip(*blocks, strict=True)]
