"""A cloud of points, with its clusters, centers, edges or a mistake."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats
from ..language import translator
from .axes import Axis, room_for, round_ticks
from .drawing import (
    BETTER,
    CENTER,
    CROSS,
    LETTER,
    LINE,
    WIDTH,
    WRONG,
    Drawing,
    Pair,
    cluster_mark,
    line,
    move,
    rings,
    shortened,
)
from .names import draw_names

MOST_NAMED = 30
MOST_DRAWN = 1500
MOST_KEYS = 12
TALLEST = 280
SPREAD = 'fill="none" stroke="#8272e0" stroke-width="3" stroke-opacity=".6"'
NOISE = 'fill="none" stroke="#8a8a8a" stroke-width="1.8"'
NOISE_MARK = "m-4-4l8 8m0-8l-8 8"
FRAME = "m-9-9h18v18h-18z"


def points_figure(
    points: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    labels: Any = None,
    centers: ArrayLike | None = None,
    covariances: ArrayLike | None = None,
    medoids: Sequence[int] = (),
    noise: ArrayLike = (),
    edges: Iterable[Sequence[Any]] | None = None,
    wrong: Pair | None = None,
    better: Pair | None = None,
    language: str = "en",
) -> Markup:
    """Draw the points. A few are named, by their index if they have no name.

    `wrong` and `better` each join two groups of points: a bad merge, and the pair that was closer.
    """
    _ = translator(language)
    cloud = np.asarray(points, dtype=float)
    n = len(cloud)
    cloud = cloud.reshape(n, -1)
    columns = cloud.shape[1]
    pairs = [
        ([list(group) for group in pair], style, radius, meaning)
        for pair, style, radius, meaning in ((wrong, WRONG, 8, _("wrong")), (better, BETTER, 12, _("better")))
        if pair is not None
    ]
    marked = [x for groups, *_rest in pairs for group in groups for x in group[:MOST_NAMED]]
    shown = np.union1d(np.linspace(0, n - 1, min(n, MOST_DRAWN)), marked).astype(int)
    named = range(n) if n <= MOST_NAMED else marked if len(marked) <= MOST_NAMED else []
    tags = {x: shortened(str(x if names is None else names[x])) for x in named}

    ends = np.asarray([] if centers is None else centers, dtype=float).reshape(-1, columns)
    outlines = _outlines(ends, covariances)
    ends = ends[np.isfinite(ends).all(axis=1)]
    everything = np.vstack([cloud, ends, *outlines])
    drawing = Drawing(_("The points"), 0, _)
    if columns == 1:
        places = _on_a_line(drawing, everything[:, 0], n, shown.tolist(), tags)
    else:
        places = _in_a_plane(drawing, everything if columns == 2 else _projected(everything, n))

    if edges is not None and n <= MOST_DRAWN:
        drawing.path("".join(_link(places[int(e[0])], places[int(e[1])], columns) for e in edges))
    strays, clustered = np.intersect1d(shown, noise).astype(int), np.setdiff1d(shown, noise).astype(int)
    _draw_clusters(drawing, places[clustered], None if labels is None else np.asarray(labels)[clustered])
    _draw_marks(drawing, places[strays], NOISE_MARK, NOISE, _("noise"))
    _draw_marks(drawing, places[list(medoids)], FRAME, LINE, _("medoids"))
    _draw_marks(drawing, places[n : n + len(ends)], CROSS, CENTER, _("means") if outlines else _("centers"))
    if outlines:
        curves = places[n + len(ends) :].reshape(len(outlines), -1, 2)
        drawing.path(
            "".join(move(*curve[0]) + "".join(line(*at) for at in curve) for curve in curves), SPREAD
        )
        drawing.key("m-11 0h22", SPREAD, _("one standard deviation"))
    for (a, b), style, radius, meaning in pairs:
        drawing.path(rings(places[np.intersect1d(a + b, shown)], radius), style)
        drawing.path(_link(places[a].mean(axis=0), places[b].mean(axis=0), columns), style)
        drawing.key("m-11 0h22", style, meaning)
    draw_names(
        drawing, places, tags, places[[*shown, *range(n, n + len(ends))]], 14 if pairs or medoids else 7
    )
    if columns > 2:
        drawing.note(_("{columns} columns, projected on the two main axes").format(columns=columns))
    if len(shown) < n:
        drawing.note(_("{shown} of the {n} points").format(shown=len(shown), n=n))
    return drawing.svg()


def _outlines(centers: Floats, covariances: ArrayLike | None) -> list[Floats]:
    """The ellipse of each covariance, through its two longest axes. On a line, it is a segment."""
    if covariances is None:
        return []
    variances, axes = np.linalg.eigh(np.asarray(covariances, dtype=float))
    longest = (axes * np.sqrt(variances.clip(min=0))[:, None])[:, :, ::-1][:, :, :2]
    angles = np.linspace(0, 2 * np.pi, 49)
    circle = np.array([np.cos(angles), np.sin(angles)])[: longest.shape[2]]
    return [center + (stretch @ circle).T for center, stretch in zip(centers, longest, strict=True)]


def _on_a_line(drawing: Drawing, values: Floats, n: int, shown: list[int], tags: dict[int, str]) -> Floats:
    """Stack the points that would overlap. The centers, which come after the n points, go on the axis."""
    axis = Axis(float(values.min()), float(values.max()), 30, WIDTH - 30)
    across, levels = axis.place(values), np.zeros(len(values))
    free_from: list[float] = []  # for each level
    for x in sorted(shown, key=across.__getitem__):
        half = max(5, LETTER * len(tags.get(x, "")) / 2)
        level = next((i for i, free in enumerate(free_from) if free <= across[x] - half), len(free_from))
        free_from[level : level + 1] = [across[x] + half]
        levels[x] = level
    step = min(40 if len(tags) == n else 13, TALLEST / len(free_from))
    base = 64 + step * (len(free_from) - 1)
    drawing.height = base + 26
    drawing.path(move(10, base) + line(WIDTH - 10, base))
    axis.draw_across(drawing, round_ticks(axis.low, axis.high), 10, base)
    return np.column_stack([across, np.where(np.arange(len(values)) < n, base - 16 - step * levels, base)])


def _in_a_plane(drawing: Drawing, points: Floats) -> Floats:
    """Both axes have one scale, so that what looks closer is closer."""
    low, high = points.min(axis=0), points.max(axis=0)
    upright_ticks = round_ticks(float(low[1]), float(high[1]))
    left = room_for(upright_ticks)
    room, spans = np.array([WIDTH - left - 54, TALLEST]), high / 2 - low / 2
    shape = spans / (spans.max() or 1.0)
    width, height = shape / ((shape / room).max() or 1.0)
    margin = left + 24 + (room[0] - width) / 2
    across = Axis(float(low[0]), float(high[0]), margin, margin + width)
    upright = Axis(float(low[1]), float(high[1]), 34 + height, 34)
    drawing.height = height + 76
    across.draw_across(drawing, round_ticks(across.low, across.high), 14, height + 50)
    every = int(np.ceil(18 * len(upright_ticks) / (height + 18))) or 1
    upright.draw_upright(drawing, upright_ticks[::every], left, WIDTH - 6)
    return np.column_stack([across.place(points[:, 0]), upright.place(points[:, 1])])


def _projected(everything: Floats, n: int) -> Floats:
    """Onto the principal plane of the n points, found from a sample of them."""
    centered = everything - everything[:n].mean(axis=0)
    sample = centered[: n : max(1, n // 500)]
    axes = np.linalg.svd(sample / (np.abs(sample).max() or 1.0), full_matrices=False)[2]
    return centered @ np.resize(axes, (2, everything.shape[1])).T


def _link(start: Floats, end: Floats, columns: int) -> str:
    """On a line, straight links would hide one another, so they are arched."""
    x, y = (start + end) / 2
    lift = min(70, abs(start[0] - end[0]) / 2) if columns == 1 else 0
    return f"{move(*start)}Q{x:.1f} {y - lift:.1f} {end[0]:.1f} {end[1]:.1f}"


def _draw_clusters(drawing: Drawing, places: Floats, labels: Any) -> None:
    clusters, ranks = np.unique(np.zeros(len(places)) if labels is None else labels, return_inverse=True)
    for rank, label in enumerate(clusters.tolist()):
        shape, style = cluster_mark(rank)
        drawing.path("".join(move(x, y) + shape for x, y in places[ranks == rank].tolist()), style)
        if labels is not None and len(clusters) <= MOST_KEYS:
            drawing.key(shape, style, shortened(str(label)))


def _draw_marks(drawing: Drawing, places: Floats, shape: str, style: str, meaning: str) -> None:
    if len(places):
        drawing.path("".join(move(*place) + shape for place in places), style)
        drawing.key(shape, style, meaning)
