import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from clusterspec.reports.figures import curves_figure, dendrogram_figure, points_figure
from clusterspec.reports.spreadsheet import as_text
from clusterspec.spec.tree import read_tree
from tests.browser import browser_page

HOSTILE = ['<b a="1">', "&amp;", "</svg>"]


def words(figure):
    """The figure's texts, once it has proved to be XML whose shapes all start inside the picture."""
    svg = ElementTree.fromstring(figure)
    *_, width, height = map(float, svg.get("viewBox").split())
    steps = "".join(part.get("d", "") for part in svg)
    assert "nan" not in steps
    for x, y in re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", steps):
        assert 0 <= float(x) <= width and 0 <= float(y) <= height
    return [part.text for part in svg if part.text]


@pytest.mark.parametrize("n", [1, 2, 12, 3000])
@pytest.mark.parametrize("columns", [1, 2, 5])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-130, 0), (1e130, 0), (1, 2.0**50), (0, 0), (0, 7)])
def test_any_cloud_fits_its_picture(n, columns, scale, offset):
    points = np.random.default_rng(0).integers(0, 9, (n, columns)) * scale + offset
    figure = points_figure(points, labels=np.arange(n) % 3, centers=points[:2], wrong=([0], [n - 1]))
    said = words(figure)
    assert {"centers", "wrong"} <= set(said)
    assert any("projected" in text for text in said) == (columns > 2)
    assert any("of the 3000 points" in text for text in said) == (n == 3000)


def test_equal_points_on_a_line_are_stacked():
    marks = ElementTree.fromstring(points_figure([1, 1, 1, 5])).findall("{*}path")[-1]
    places = re.findall(r"M([\d.]+) ([\d.]+)", marks.get("d"))
    assert len(set(places)) == 4 and len({x for x, _ in places}) == 2


@pytest.mark.parametrize("heights", [(1, 2), (2, 1), (0, 0), (-3, -1), (1e-320, 1e-319), (-1e308, 1e308)])
def test_any_heights_fit_and_names_stay_text(heights):
    tree = read_tree([[0, 1, heights[0], 2], [2, 3, heights[1], 3]])
    said = words(dendrogram_figure(tree, names=HOSTILE, wrong_row=0, better=([1], [2]), k=2, language="fr"))
    assert {*HOSTILE, "faux, à la hauteur annoncée", "meilleur", "k = 2"} <= set(said)
    assert set(HOSTILE) <= set(words(points_figure([0, 1, 2], names=HOSTILE)))


@pytest.mark.parametrize(("n", "last_word"), [(40, "k = 3"), (900, "the last 600 of the 899 merges")])
def test_large_trees_fit(n, last_word):
    tree = read_tree(linkage(np.random.default_rng(0).normal(size=(n, 2)), "centroid"))
    assert words(dendrogram_figure(tree, k=3))[-1] == last_word


@pytest.mark.parametrize("log", [False, True])
def test_curves_are_named(log):
    series = {"<a>": [(1, 0), (10, 0.5), (1000, 30)], "empty": []}
    said = words(curves_figure(series, x_label="n", y_label="seconds", log=log))
    assert {"<a>", "empty", "n", "seconds", "1000"} <= set(said)


def test_a_formula_stays_text_in_a_spreadsheet():
    assert [as_text(cell) for cell in ("=1+1", " @A1", "-x", "Zoé", "")] == [
        "'=1+1",
        "' @A1",
        "'-x",
        "Zoé",
        "",
    ]


def test_close_points_keep_their_names_and_no_name_covers_another_text():
    names = ["Alpha", "Beta", "Gamma", "Delta", "far"]
    cloud = [[0, 0], [0.1, 0.05], [0.2, 0.2], [0.15, 0.3], [6, 3]]
    with browser_page() as page:
        page.set_content(points_figure(cloud, names=names, noise=[4], labels=[0, 0, 0, 0, -1]))
        texts = page.locator("text")
        assert {*names, "noise"} <= set(texts.all_text_contents())
        boxes = texts.evaluate_all(
            "all => all.map(text => text.getBBox()).map(b => [b.x, b.y, b.width, b.height])"
        )
    for (x, y, width, height), (u, v, other_width, _) in combinations(boxes, 2):
        assert x + width <= u or u + other_width <= x or abs(y - v) > 0.8 * height


def test_a_growth_plot_keeps_its_last_tick():
    assert ">1e+06<" in curves_figure({"mine": [(1e3, 0.1), (1e6, 9)]}, x_label="n", y_label="s", log=True)
