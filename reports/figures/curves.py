"""Several quantities against another."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle

from markupsafe import Markup

from ..language import translator
from .axes import Axis, Ticks, room_for, round_ticks
from .drawing import COLORS, WIDTH, Drawing, cluster_mark, line, move

DASHES = ("none", "7 4", "2 3", "9 3 2 3")


def curves_figure(
    series: Mapping[str, Sequence[tuple[float, float]]],
    *,
    x_label: str,
    y_label: str,
    log: bool = False,
    language: str = "en",
) -> Markup:
    """Draw each series of (x, y). With `log`, both axes are logarithmic."""
    least = 0 if log else -math.inf
    scale = math.log10 if log else float
    curves = {
        name: [(scale(x), scale(y)) for x, y in points if least < x < math.inf and least < y < math.inf]
        for name, points in series.items()
    }
    xs, ys = zip(*([point for curve in curves.values() for point in curve] or [(0.0, 0.0)]), strict=True)
    x_range, x_ticks = _range(xs, log)
    y_range, y_ticks = _range(ys if log else (0.0, *ys), log)
    left = room_for(y_ticks)
    across, upright = Axis(*x_range, left + 8, WIDTH - 32), Axis(*y_range, 220, 32)

    drawing = Drawing(f"{y_label} / {x_label}", 264, translator(language))
    across.draw_across(drawing, x_ticks, 26, 224)
    upright.draw_upright(drawing, y_ticks, left, WIDTH - 16)
    drawing.text(2, 10, y_label, "start")
    drawing.text((left + WIDTH) / 2, 254, x_label)
    for rank, ((name, curve), dash, color) in enumerate(zip(curves.items(), cycle(DASHES), cycle(COLORS))):
        places = [(across.place(x), upright.place(y)) for x, y in curve]
        shape, style = cluster_mark(rank)
        steps = "".join((line if i else move)(*place) for i, place in enumerate(places))
        drawing.path(steps, f'fill="none" stroke="{color}" stroke-width="2" stroke-dasharray="{dash}"')
        drawing.path("".join(move(*place) + shape for place in places), style)
        drawing.key(shape, style, name)
    return drawing.svg()


def _range(values: Sequence[float], log: bool) -> tuple[tuple[float, float], Ticks]:
    low, high = min(values), max(values)
    if log:
        low, high = math.floor(low), math.ceil(high)
        powers = range(high, low - 1, -1 - (high - low) // 8)  # from the top, which always has a tick
        return (low, high), [(float(power), f"{10.0**power:g}") for power in reversed(powers)]
    return (low, high), round_ticks(low, high, least_step=all(value.is_integer() for value in values))
