"""Write something known in each layout, and read it back. A refusal may be right; another value never is."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform

from clusterspec.conformance.datafiles import Data, Format, MergesReader, ReadError, read_data, read_labels

ROUNDS = 60
NAMES = ["Oslo", "b", "Zoé", "D2", "Rome", "f", "G", "Nice", "i", "J"]


def draw(seed):
    """Small whole numbers, with ties and equal points, look the most like names, counts and headers."""
    generator = np.random.default_rng(seed)
    n = int(generator.integers(4, 10))
    points = generator.integers(0, generator.choice([4, 9, 60]), size=(n, 3)) / generator.choice([1, 1, 4])
    return generator, points, NAMES[:n]


def text(rows, separator):
    mark = "," if separator == ";" else "."
    cells = (
        [cell if isinstance(cell, str) else f"{cell:g}".replace(".", mark) for cell in row] for row in rows
    )
    return "".join(separator.join(row) + "\n" for row in cells)


def outcomes(tmp_path, write, read):
    """For each seed, what was read beside what was written. Most must not be refused."""
    path, pairs = tmp_path / "file", []
    for seed in range(ROUNDS):
        content, known = write(seed)
        path.write_text(content, encoding="utf-8")
        try:
            pairs.append((read(str(path), known), known, content))
        except ReadError as error:
            refusal = f"{error}\n{content}"
    assert len(pairs) >= 0.9 * ROUNDS, refusal
    return pairs


SHAPES = {
    "square": lambda i, j: True,
    "blank diagonal": lambda i, j: i != j,
    "lower": lambda i, j: j <= i,
    "strictly lower": lambda i, j: j < i,
    "upper": lambda i, j: j >= i,
    "strictly upper": lambda i, j: j > i,
}


def grid(table, names, shape, frame, blank):
    n = len(table)
    rows = [[table[i, j] if SHAPES[shape](i, j) else blank for j in range(n)] for i in range(n)]
    names = [*map(str, range(1, n + 1))] if frame == "numbers" else names
    return {
        "none": rows,
        "across": [names, *rows],
        "down": [[name, *row] for name, row in zip(names, rows, strict=True)],
        "right": [[*names, "town"], *([*row, name] for name, row in zip(names, rows, strict=True))],
    }.get(
        frame,
        [
            ["d" if frame == "corner" else "", *names],
            *([a, *row] for a, row in zip(names, rows, strict=True)),
        ],
    )


@pytest.mark.parametrize("frame", ["none", "across", "down", "right", "both", "corner", "numbers"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.slow
def test_squares_and_triangles(tmp_path, shape, frame):
    def write(seed):
        generator, points, names = draw(seed)
        table, separator = squareform(pdist(points, "cityblock")), generator.choice([",", ";", "\t", " "])
        separator = ";" if (separator, shape) == (" ", "blank diagonal") else separator
        blank = "-" if separator == " " or seed % 2 else ""
        title = "Exercise\n" if seed % 5 == 0 else ""
        return title + text(grid(table, names, shape, frame, blank), separator), table

    is_doubtful = (shape, frame) == ("blank diagonal", "numbers")  # 1, 2, 3 could be a row of distances
    for data, table, content in outcomes(
        tmp_path, write, lambda path, _: read_data(path) if not is_doubtful else with_header(path)
    ):
        assert np.array_equal(data.dissimilarity, table), content


def with_header(path):
    with pytest.raises(ReadError, match="several ways") as refusal:
        read_data(path)
    row = 1 if "--header 1" in str(refusal.value) else 2
    return read_data(path, Format(header=row))


def pairs(table, names, are_listed):
    indices = itertools.product(range(len(table)), repeat=2)
    return [[names[i], names[j], table[i, j]] for i, j in indices if are_listed(i, j)]


def phylip(table, names, shape):
    return f"   {len(table)}\n" + text(
        grid(table, [name.ljust(10) for name in names], shape, "down", ""), " "
    )


def wrapped(table, names):
    frame = pd.DataFrame(table, names, names)
    return frame.to_string(line_width=30)


TABLES = {
    **{
        f"pairs, {shape}": lambda t, names, s=shape: text(pairs(t, names, SHAPES[s]), " ") for shape in SHAPES
    },
    "titled pairs": lambda t, _: (
        "i,j,distance\n" + text(pairs(t, range(len(t)), SHAPES["strictly upper"]), ",")
    ),
    "phylip": lambda t, names: phylip(t, names, "square"),
    "lower phylip": lambda t, names: phylip(t, names, "strictly lower"),
    "pandas": wrapped,
    "numpy": lambda t, _: np.array2string(t, max_line_width=20),
    "list": lambda t, _: str(t.tolist()),
}


@pytest.mark.parametrize("layout", TABLES)
def test_other_tables(tmp_path, layout):
    def write(seed):
        _, points, names = draw(seed)
        table = squareform(pdist(points, "cityblock"))
        return TABLES[layout](table, names), table

    for data, table, content in outcomes(tmp_path, write, lambda path, _: read_data(path)):
        assert np.array_equal(data.dissimilarity, table), content


@pytest.mark.parametrize("shape", ["square", "lower", "upper"])
@pytest.mark.parametrize("frame", ["none", "down", "both"])
def test_similarities_are_never_read_unasked(tmp_path, shape, frame):
    def write(seed):
        _, points, names = draw(seed)
        table = squareform(pdist(points, "cityblock")) / 256
        return text(grid((1 - table).astype(str), names, shape, frame, ""), ","), table

    def read(path, _):
        with pytest.raises(ReadError, match="--as similarity"):
            read_data(path)
        return read_data(path, kind="similarity")

    for data, table, content in outcomes(tmp_path, write, read):
        assert np.array_equal(data.dissimilarity, table), content


def named(points, names):
    return [[name, *point] for name, point in zip(names, points, strict=True)]


POINTS = {
    "bare": lambda p, _: text(p, "\t"),
    "titled": lambda p, names: text([["name", *"xyz"], *named(p, names)], ";"),
    "named": lambda p, names: text(named(p, names), ","),
    "pandas": lambda p, names: pd.DataFrame(p, names, [*"xyz"]).to_string(line_width=12),
    "numpy": lambda p, _: repr(p),
    "matlab": lambda p, _: "X =\n\n" + "".join(f"{x:10.4f}{y:10.4f}{z:10.4f}\n" for x, y, z in p),
    "arff": lambda p, _: (
        "% remark\n@RELATION r\n"
        + "".join(f"@attribute {axis} numeric\n" for axis in "xyz")
        + "@attribute kind {0,1}\n@data\n"
        + text([[*point, rank % 2] for rank, point in enumerate(p)], ",")
    ),
}


@pytest.mark.parametrize("layout", POINTS)
def test_points(tmp_path, layout):
    def write(seed):
        _, points, names = draw(seed)
        return POINTS[layout](points, names), points

    for data, points, content in outcomes(tmp_path, write, lambda path, _: read_data(path)):
        assert np.array_equal(data.points, points), content


def steps(merges, leaves, join):
    """Each row with its two clusters written out, and the cluster that it makes."""
    written = list(leaves)
    for a, b, height, _ in merges:
        written.append(join(written[int(a)], written[int(b)]))
        yield written[int(a)], written[int(b)], height, written[-1]


def paper(join):
    return lambda z, names: [row[:3] for row in steps(z, names, join.format)]


def newick(merges, names):
    trees = [(name, 0.0) for name in names]
    for a, b, height, _ in merges:
        branches = (f"{tree}:{float(height - depth)}" for tree, depth in (trees[int(a)], trees[int(b)]))
        trees.append((f"({','.join(branches)})", height))
    return [[trees[-1][0] + ";"]]


def given_names(merges, names):
    every = [*names, *(f"U{row}" for row in range(len(merges)))]
    return [[f"U{row}", every[int(a)], every[int(b)], h] for row, (a, b, h, _) in enumerate(merges)]


MERGES = {
    "scipy": lambda z, _: z,
    "scikit-learn": lambda z, _: z[:, :3],
    "matlab": lambda z, _: z[:, :3] + [1, 1, 0],
    "r": lambda z, names: np.c_[np.where(z[:, :2] < len(names), -z[:, :2] - 1, z[:, :2] - len(z)), z[:, 2]],
    "spss": lambda z, names: [row[:3] for row in steps(z, range(1, len(names) + 1), min)],
    "survivors": lambda z, names: [row[:3] for row in steps(z, names, min)],
    "plus": paper("{}+{}"),
    "slash": paper("{}/{}"),
    "nested": paper("({},{})"),
    "made": lambda z, names: [[f"{{{made}}}", h] for _, _, h, made in steps(z, names, "{}, {}".format)],
    "given names": given_names,
    "newick": newick,
}


def as_data(points, names):
    return Data("data", (), len(points), names, points)


@pytest.mark.parametrize("layout", MERGES)
def test_dendrograms(tmp_path, layout):
    def write(seed):
        generator, points, names = draw(seed)
        merges = linkage(points, generator.choice(["single", "complete"]), "cityblock")
        return text(MERGES[layout](merges, names), generator.choice([",", ";", "\t"])), (
            points,
            names,
            merges,
        )

    def read(path, known):
        return MergesReader(as_data(*known[:2]), Format()).read(path)

    for merges, (_, _, known), content in outcomes(tmp_path, write, read):
        assert merges.fault is None and np.array_equal(cophenet(merges.table), cophenet(known)), content


def sets(labels, names):
    return [
        [name for name, each in zip(names, labels, strict=True) if each == label] for label in set(labels)
    ]


LABELS = {
    "column": lambda labels, _: text([[label] for label in labels], ","),
    "named": lambda labels, names: text([*zip(names, labels, strict=True)][::-1], ","),
    "numpy": lambda labels, _: np.array2string(np.array(labels), max_line_width=8),
    "list": lambda labels, _: str(labels),
    "r": lambda labels, _: text(
        [[f"[{at + 1}]", *labels[at : at + 3]] for at in range(0, len(labels), 3)], " "
    ),
    "under names": lambda labels, names: text([names, labels], " "),
    "sets": lambda labels, names: " ".join(f"{{{', '.join(each)}}}" for each in sets(labels, names)),
    "titled sets": lambda labels, names: "".join(
        f"Cluster {rank}: {', '.join(each)}\n" for rank, each in enumerate(sets(labels, names))
    ),
    "sets of numbers": lambda labels, _: str(sets(labels, range(len(labels)))),
}


@pytest.mark.parametrize("layout", LABELS)
def test_partitions(tmp_path, layout):
    def write(seed):
        generator, points, names = draw(seed)
        labels = generator.permutation([1, 2, *generator.integers(1, 4, len(names) - 2)]).tolist()
        return LABELS[layout](labels, names), (points, names, labels)

    def read(path, known):
        return read_labels(path, as_data(*known[:2]))

    for answer, (_, names, labels), content in outcomes(tmp_path, write, read):
        assert answer.fault is None and sorted(sets(answer.labels, names)) == sorted(sets(labels, names)), (
            content
        )
