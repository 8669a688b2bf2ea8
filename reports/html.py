"""The report as one page, which needs no network and no script."""

from collections import defaultdict
from collections.abc import Sequence

from markupsafe import Markup

from ..spec.tree import read_tree
from . import summary
from .figures import curves_figure, dendrogram_figure, points_figure
from .pages import render
from .record import Picture, Record


def html(record: Record) -> str:
    anchors = {id(result): f"r{index}" for index, result in enumerate(record.results)}
    return render(
        "report.html",
        record=record,
        summary=summary,
        anchor=lambda result: anchors[id(result)],
        figures=figures_of,
        growth=_growth(record),
    )


def figures_of(
    picture: Picture | None, language: str = "en", names: Sequence[str] | None = None
) -> list[Markup]:
    figures = []
    if picture and picture.points:
        marks = picture.model_dump(
            include={"labels", "centers", "covariances", "medoids", "noise", "edges", "wrong", "better"}
        )
        figures.append(points_figure(picture.points, **marks, names=names, language=language))
    if picture and picture.merges:
        marks = picture.model_dump(include={"wrong_row", "true_height", "better", "better_height", "height"})
        figures.append(dendrogram_figure(read_tree(picture.merges), **marks, names=names, language=language))
    return figures


def _growth(record: Record) -> dict[str, Markup]:
    jobs: dict[str, dict[str, list[tuple[int, float]]]] = defaultdict(dict)
    for ladder in record.ladders:
        if ladder.rungs:
            growth = "" if ladder.exponent is None else f" (n^{ladder.exponent:.1f})"
            jobs[f"{ladder.operation} {ladder.method or ''}"][ladder.engine + growth] = ladder.rungs
    return {
        job: curves_figure(series, x_label="n", y_label="seconds", log=True) for job, series in jobs.items()
    }
