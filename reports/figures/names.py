"""The names of the points in a figure, each where it covers no point and no other name."""

import math
from collections.abc import Iterator

import numpy as np

from ...spec.core.arrays import Floats
from ...spec.core.wording import listed
from .drawing import FONT, LETTER, WIDTH, Drawing, line, move

MARK = 5  # half the size of a point's mark
THREAD = 'fill="none" stroke="currentColor" stroke-opacity=".5"'
DIRECTIONS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
DETOURS = range(0, 120, 10)


def draw_names(drawing: Drawing, places: Floats, names: dict[int, str], marks: Floats, gap: float) -> None:
    """Points in one spot share one text. A thread leads to a text that had to go further away."""
    spots: dict[tuple[int, ...], list[int]] = {}
    for x in names:
        spots.setdefault(tuple(np.rint(places[x] / 2)), []).append(x)
    # Each row is the middle of a box, then half its width and height.
    taken, texts = np.vstack([np.column_stack([marks, np.full_like(marks, MARK)]), *drawing.boxes]), []
    for members in spots.values():
        point, text = places[members[0]], listed([names[x] for x in members], drawing.translate, most=3)
        half = np.array([LETTER * len(text), FONT]) / 2
        choices = list(_around(point, half, gap))
        free = (
            each
            for each in choices
            if (np.abs(taken[:, :2] - each[0]) >= taken[:, 2:] + half).any(axis=1).all()
        )
        middle, detour = next(free, choices[0])
        if detour:
            drawing.path(move(*point) + line(*np.clip(point, middle - half, middle + half)), THREAD)
        taken = np.vstack([taken, [*middle, *half]])
        texts.append((*middle, text))
    for x, y, text in texts:  # last, so that no thread crosses them
        drawing.text(x, y, text)


def _around(point: Floats, half: Floats, gap: float) -> Iterator[tuple[Floats, int]]:
    """The places for a text, from the nearest, each with its detour."""
    for detour in DETOURS:
        for direction in DIRECTIONS:
            middle = point + np.array(direction) * (half + (gap + detour) / math.hypot(*direction))
            yield np.clip(middle, half, (WIDTH - half[0], math.inf)), detour
