"""Where a table of dissimilarities has its names: across, down, both or nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ....spec.core.arrays import Booleans, Floats
from ....spec.core.wording import Sentence
from ..cells.headers import TOP, counts_rows
from ..cells.sheet import Sheet
from ..cells.text import text_of

DASHES = ("-", "–", "—", ".", "/", "\\", "*", "×")  # what people put in the cells that they skip


@dataclass(frozen=True)
class Frame:
    entries: Sheet
    across: list[str]
    down: list[str]
    header: int  # the row of the names across, or 0

    @property
    def is_aligned(self) -> bool:
        return bool(self.down) and self.across == self.down

    @property
    def is_shifted(self) -> bool:
        """The same names but one at each end, as around a triangle that has no diagonal."""
        across, down = self.across, self.down
        return len(down) > 1 and (across[1:] == down[:-1] or across[:-1] == down[1:])


def frames_of(sheet: Sheet, header: int | None = None) -> list[Frame]:
    """Those that agree with the row of the header, if the user has given it."""
    frames = _frames(sheet, has_header=bool(header))
    return [frame for frame in frames if header in (None, frame.header)]


def _frames(sheet: Sheet, has_header: bool) -> Iterator[Frame]:
    """Every way in which names may stand around the numbers. Those with the most names come first."""
    if sheet.is_array:
        yield Frame(sheet, [], [], 0)
        return
    sheet = _without_dashes(sheet)
    start = int(np.argmax(sheet.part(slice(TOP)).is_number.any(axis=1)))
    if start and not sheet.filled[start - 1].any():  # a row of dashes
        start -= 1
    widths = sheet.filled[:start].sum(axis=1).tolist()
    if len(sheet.rows) > start + 1:
        yield from _under_numbers(sheet.below(start), has_header)
    # The first row of a lower triangle may have only its name, and so lie between the header and the numbers.
    header = next((row for row in (start - 1, start - 2) if row >= 0 and widths[row] > 1), None)
    if header is not None:
        headed = _under_words(sheet.below(header))
        yield headed
        if set(headed.across) & set(headed.down):
            return  # it is no mere title
    if start > 0 and widths[-1] == 1:
        yield _without_header(sheet.below(start - 1))
    yield _without_header(sheet.below(start))


def _without_dashes(sheet: Sheet) -> Sheet:
    filled, is_word = sheet.filled.copy(), _is_word(sheet)
    filled[is_word] = [cell not in DASHES for cell in sheet.cells[is_word]]
    return replace(sheet, filled=filled)


def _is_word(sheet: Sheet) -> Booleans:
    return sheet.filled & ~sheet.is_number


def _word_columns(body: Sheet) -> list[int]:
    """The first holds the names, and any other holds remarks. A name may be a number among words."""
    is_word = _is_word(body)
    is_mostly_words = (2 * is_word.sum(axis=0) >= len(body.rows)) & body.filled.all(axis=0)
    return np.flatnonzero(is_mostly_words).tolist()


def _framed(body: Sheet, aside: list[int], across: list[str], header: int) -> Frame:
    """`aside` are the columns that hold no entries, with that of the names first."""
    notes = [Sentence("left out: column {number}", number=body.columns[column]) for column in aside[1:]]
    down = [text_of(cell) for cell in body.cells[:, aside[0]]] if aside else []
    entries = body.part(columns=np.delete(np.arange(len(body.columns)), aside)) if aside else body
    return Frame(entries.noting(*notes), across, down, header)


def _without_header(body: Sheet) -> Frame:
    return _framed(body, _word_columns(body) or ([0] if _is_numbered(body) else []), [], 0)


def _is_numbered(body: Sheet) -> bool:
    """Is there one column too many, whose numbers may be names? Dashes count as columns."""
    numbers, is_wider = body.values[:, 0], (body.cells != "").any(axis=0).sum() == len(body.rows) + 1
    has_more = len(body.rows) > 2 and body.filled[0, 1:].any()
    return bool(is_wider and _may_name(numbers) and (has_more or counts_rows(numbers, 0, 1)))


def _with_header(sheet: Sheet, aside: list[int]) -> Frame:
    """The corner may hold a word. R leaves it out, and so shifts the names to the left."""
    frame = _framed(sheet.part(slice(1, None)), aside, sheet.texts(0), int(sheet.rows[0]))
    if frame.is_aligned:
        return frame
    is_name = sheet.filled[0].copy()
    is_name[aside if is_name.all() else aside[1:]] = False
    return replace(frame, across=[text_of(cell) for cell in sheet.cells[0][is_name]])


def _under_words(sheet: Sheet) -> Frame:
    body = sheet.part(slice(1, None))
    is_numbered = _is_numbered(body) or (not sheet.filled[0, 0] and _may_name(body.values[:, 0]))
    return _with_header(sheet, _word_columns(body) or ([0] if is_numbered else []))


def _under_numbers(sheet: Sheet, has_header: bool) -> Iterator[Frame]:
    """Numbers are names if they stand among words, or both across and down, or over a whole square."""
    if _is_word(sheet)[0].sum() > 1:
        yield _under_words(sheet)
        return
    body, top = sheet.part(slice(1, None)), sheet.values[0][sheet.filled[0]]
    both_ways = _with_header(sheet, _word_columns(body) or [0])
    if _names_both_ways(both_ways, sheet, has_header):
        yield both_ways
    is_triangle = (both_ways.is_aligned or both_ways.is_shifted) and not body.filled.all()
    if is_triangle or _are_distances(body):
        return
    frame, n = _without_header(body), len(top)
    if frame.entries.filled.shape == (n, n) and _may_name(top) and (n > 2 or counts_rows(top, 0, 1)):
        yield replace(frame, across=sheet.texts(0), header=int(sheet.rows[0]))


def _names_both_ways(frame: Frame, sheet: Sheet, has_header: bool) -> bool:
    if not (frame.is_aligned or frame.is_shifted) or not all(frame.down):
        return False
    is_corner_a_number = sheet.is_number[0, 0] and len(frame.across) < sheet.filled[0].sum()
    return has_header or not (is_corner_a_number or _are_distances(sheet.part(slice(1, None))))


def _may_name(numbers: Floats) -> bool:
    return bool((numbers % 1 == 0).all()) and len(set(numbers)) == len(numbers)


def _are_distances(body: Sheet) -> bool:
    """With no number in its corner, the first row of a square repeats its first column, as names would.

    They are taken for distances if they do not count the rows, and fit the other entries by the triangle
    inequality. Under a blank diagonal, so are any that are not distinct whole numbers.
    """
    numbers, others = body.values[:, 0], body.part(columns=slice(1, None))
    if np.isnan(numbers).any() or others.filled.shape != (len(numbers), len(numbers)):
        return False
    table = np.nan_to_num(others.values)
    fits = (np.abs(numbers[:, None] - numbers) <= table) & (table <= numbers[:, None] + numbers)
    is_plausible = fits.all() and numbers.min() <= table.max() and not counts_rows(numbers, numbers[0])
    return bool(is_plausible or not (_may_name(numbers) or others.filled.diagonal().any()))
