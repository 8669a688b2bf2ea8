import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from clusterspec.conformance.datafiles import Format, MergesReader, ReadError, read_data, read_labels
from tests.support import require

# Arrests in the United States (McNeil, 1977) come with R. Some of the names have spaces.
R_SCRIPT = """
x <- USArrests[25:41, ]
write.csv(x, "points.csv")
d <- dist(x, "manhattan")
capture.output(d, file = "dist")
capture.output(print(d, diag = TRUE), file = "diagonal")
capture.output(print(d, diag = TRUE, upper = TRUE), file = "both")
capture.output(print(d, upper = TRUE), file = "blank")
capture.output(as.matrix(d), file = "matrix")
capture.output(dist(unname(as.matrix(x)), "manhattan"), file = "numbered")
capture.output(unname(as.matrix(d)), file = "unnamed")
write.csv(data.frame(as.matrix(d)), "dotted")
capture.output(x, file = "frame")
capture.output(scale(x), file = "scaled")
labels <- cutree(hclust(d), 3)
write(labels, "labels", 1)
capture.output(labels, file = "named")
options(width = 20)
capture.output(unname(labels), file = "vector")
capture.output(factor(unname(labels)), file = "factor")
capture.output(letters[labels], file = "words")
"""


@pytest.fixture(scope="module")
def r(tmp_path_factory):
    require("Rscript")
    folder = tmp_path_factory.mktemp("r")
    subprocess.run(["Rscript", "-"], input=R_SCRIPT, text=True, cwd=folder, check=True)
    return folder


@pytest.mark.parametrize(
    "name", ["dist", "diagonal", "both", "blank", "matrix", "dotted", "numbered", "unnamed"]
)
def test_a_table_as_r_wraps_it(r, name):
    frame, data = pd.read_csv(r / "points.csv", index_col=0), read_data(str(r / name))
    assert data.dissimilarity == pytest.approx(squareform(pdist(frame, "cityblock")))
    assert data.names == (list(frame.index) if name[0] not in "nu" else [str(x + 1) for x in range(17)])


def test_what_scale_prints_under_its_table_is_no_point(r):
    frame = pd.read_csv(r / "points.csv", index_col=0)
    scaled = ((frame - frame.mean()) / frame.std()).to_numpy()
    assert read_data(str(r / "scaled")).points == pytest.approx(scaled, abs=1e-6)


def test_a_printed_frame_whose_names_have_spaces(r):
    printed, saved = read_data(str(r / "frame")), read_data(str(r / "points.csv"))
    assert (printed.names, printed.points.tolist()) == (saved.names, saved.points.tolist())


@pytest.mark.parametrize("name", ["named", "vector", "factor", "words"])
def test_labels_as_r_prints_them(r, name):
    data = read_data(str(r / "points.csv"))
    assert read_labels(str(r / name), data).agrees_with(read_labels(str(r / "labels"), data))


def test_matlab_prints_a_factor_and_blocks_of_columns(file):
    data = read_data(file("x\n0\n1500\n4000"))
    text = ">> Z\n\nZ =\n\n   1.0e+03 *\n\n  Columns 1 through 2\n\n  0.0010  0.0020\n  0.0030  0.0040\n\n"
    merges = MergesReader(data, Format()).read(file(text + "  Column 3\n\n  1.5000\n  2.5000\n\n>> "))
    assert merges.table.tolist() == [[0, 1, 1500, 2], [2, 3, 2500, 3]]
    assert merges.heights.rounding == pytest.approx(0.05)


def test_arff_keeps_its_nominal_attributes_out_of_the_coordinates(file):
    top = "% a, b\n@relation r\n@attribute town string\n@attribute 'x 1' real\n@attribute k {1, 2}\n@data\n"
    data = read_data(file(top + "'Le Mans, 72', 1.5, 1\n% remark\nNice,2,2\n"))
    assert (data.points.tolist(), data.names, data.titles) == (
        [[1.5], [2]],
        ["Le Mans, 72", "Nice"],
        ("x 1",),
    )
    for row in ("Nice,?,2", "{0 Nice, 1 2}"):
        with pytest.raises(ReadError, match="row 8"):
            read_data(file(top + f"Metz,1,1\n{row}\n"))


def test_phylip_rows_may_run_over_several_lines(file):
    data = read_data(file(" 3\nE. coli   0 1\n  2\nB  1 0\n  3\nC  2 3\n  0\n"))
    assert (data.dissimilarity.tolist(), data.names) == (
        [[0, 1, 2], [1, 0, 3], [2, 3, 0]],
        ["E. coli", "B", "C"],
    )


@pytest.mark.parametrize(
    "text",
    [
        np.array2string(np.arange(4000.0).reshape(-1, 2) ** 1.5),
        np.array2string(np.arange(4000.0).reshape(4, -1) ** 1.5),
        pd.DataFrame(np.arange(400.0).reshape(-1, 2)).to_string(max_rows=6),
        pd.DataFrame(np.arange(400.0).reshape(4, -1)).to_string(max_cols=6),
    ],
    ids=["rows of NumPy", "columns of NumPy", "rows of pandas", "columns of pandas"],
)
def test_a_printout_that_leaves_values_out_is_refused(file, text):
    with pytest.raises(ReadError, match="cut short"):
        read_data(file(text))
