import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.cluster import AgglomerativeClustering, KMeans

from clusterspec.conformance.verify import claim
from tests.conformance import commands
from tests.support import require

call = commands.call

LINE = "name,x\nA,0\nB,1\nC,3\nD,10\n"
METHODS = ["single", "complete", "average", "ward", "weighted", "centroid", "median"]
DATASETS = ["iris", "USArrests"]

# Both data sets come with R: Anderson's irises (1935), and arrests in the United States (McNeil, 1977).
R_SCRIPT = """
for (name in c("iris", "USArrests")) {
  write.csv(get(name), paste0(name, ".csv"))
  d <- dist(get(name)[1:4])
  write.csv(as.matrix(d), paste0(name, "-d.csv"))
  for (method in c("single", "complete", "average", "ward.D2", "mcquitty", "ward.D", "centroid", "median")) {
    h <- hclust(if (method %in% c("ward.D", "centroid", "median")) d^2 else d, method)
    write.csv(cbind(h$merge, h$height), paste0(name, "-", method, ".csv"))
  }
  h <- hclust(d, "average")
  write.csv2(cbind(h$merge, height = h$height), paste0(name, "-1.csv"))
  write.csv(cbind(h$merge, height = round(h$height, 2)), paste0(name, "-2.csv"), row.names = FALSE)
  write.table(data.frame(h$merge, signif(h$height, 3)), paste0(name, "-3.csv"))
  write.csv(h[c("height", "merge")], paste0(name, "-4.csv"))
  capture.output(cbind(h$merge, h$height), file = paste0(name, "-5.csv"))
  write.csv(h$merge, paste0(name, "-merge.csv"))
  write.csv(h$height, paste0(name, "-height.csv"))
  cat(h$height, file = paste0(name, "-height.txt"))
  write.csv(as.matrix(cophenetic(h)), paste0(name, "-u.csv"))
  set.seed(1)
  write.csv(kmeans(get(name)[1:4], 3)$cluster, paste0(name, "-labels.csv"))
}
"""


@pytest.fixture(scope="module")
def r(tmp_path_factory):
    """A folder of files written by R."""
    require("Rscript")
    folder = tmp_path_factory.mktemp("r")
    subprocess.run(["Rscript", "-"], input=R_SCRIPT, text=True, cwd=folder, check=True)
    return folder


def points_of(path):
    return pd.read_csv(path, index_col=0).iloc[:, :4].to_numpy()


def swap_objects(merges, is_object):
    """Exchange an object of the first merge with the last one to be merged. It is still a tree."""
    first, *_, last = map(tuple, np.argwhere(is_object))
    merges[first], merges[last] = merges[last], merges[first]


@pytest.mark.parametrize("name", DATASETS)
@pytest.mark.parametrize("method", [*METHODS[:3], "ward.D2", "mcquitty", "ward.D", "centroid", "median"])
def test_trees_of_r_pass_until_a_merge_is_swapped(call, r, name, method):
    path = r / f"{name}-{method}.csv"
    assert "PASS" in call(f"verify linkage {r / name}.csv {path} --method {method}")
    merges = pd.read_csv(path, index_col=0).to_numpy(copy=True)
    swap_objects(merges, merges < 0)
    pd.DataFrame(merges).to_csv("swapped.csv")
    assert "are closer" in call(f"verify linkage {r / name}.csv swapped.csv --method {method}", 1)


@pytest.mark.parametrize("name", DATASETS)
@pytest.mark.parametrize("method", METHODS)
def test_trees_of_scipy_pass_until_a_merge_is_swapped(call, r, name, method):
    merges = linkage(points_of(r / f"{name}.csv"), method)
    np.savetxt("tree.txt", merges)
    assert f"valid linkage: {method}" in call(f"verify linkage {r / name}.csv tree.txt")
    swap_objects(merges, merges[:, :2] <= len(merges))
    np.savetxt("tree.txt", merges)
    output = call(f"verify linkage {r / name}.csv tree.txt --method {method}", 1)
    assert "closest-pair: step 1 merges" in output
    assert name == "iris" or "{Iowa} and {New Hampshire} are closer" in output


@pytest.mark.parametrize("name", DATASETS)
def test_every_way_in_which_r_saves(call, r, name):
    base = r / name
    for answer in [
        *(f"{base}-{way}.csv" for way in "12345"),
        f"{base}-merge.csv --heights {base}-height.csv",
        f"{base}-merge.csv --heights {base}-height.txt",
    ]:
        assert "heights are" in call(f"verify linkage {base}.csv {answer} --method average")
    assert "no heights" in call(f"verify linkage {base}-d.csv {base}-merge.csv --method average")
    assert "PASS" in call(f"verify distance {base}-d.csv --allow-zeros")
    assert "PASS" in call(f"verify ultrametric {base}-u.csv --allow-zeros")
    assert "is above both" in call(f"verify ultrametric {base}-d.csv --allow-zeros", 1)
    assert "3 clusters" in call(f"verify kmeans {base}.csv {base}-labels.csv")


WRITERS = {
    "npy": lambda name, array: np.save(name, array),
    "txt": lambda name, array: np.savetxt(name, array, header="what this is"),
    "g.csv": lambda name, array: np.savetxt(name, array, delimiter=",", fmt="%g"),
    "f.csv": lambda name, array: np.savetxt(name, array, delimiter=";", fmt="%.2f"),
    "e.tsv": lambda name, array: np.savetxt(name, array, delimiter="\t", fmt="%.3e"),
    "index.csv": lambda name, array: pd.DataFrame(array).to_csv(name),
    "plain.csv": lambda name, array: pd.DataFrame(array).to_csv(name, index=False),
    "round.csv": lambda name, array: pd.DataFrame(array).round(3).to_csv(name, index=False, header=False),
    "print.txt": lambda name, array: Path(name).write_text(pd.DataFrame(array).to_string()),
    "xlsx": lambda name, array: pd.DataFrame(array).to_excel(name),
    "plain.xlsx": lambda name, array: pd.DataFrame(array).to_excel(name, index=False),
}


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("n", [3, 4, 30])
def test_every_way_in_which_python_saves(call, kind, n):
    points = np.random.default_rng(n).normal(size=(n, 2)) * 10
    pd.DataFrame(points).to_csv("data.csv", index=False)
    model = AgglomerativeClustering(compute_distances=True).fit(points)
    labels = KMeans(2, tol=0, random_state=0).fit(points).labels_
    merges = linkage(points, "ward")
    arrays = {
        "scipy": merges,
        "children": model.children_,
        "distances": model.distances_,
        "both": np.column_stack([model.children_, model.distances_]),
        "labels": labels,
        "square": squareform(pdist(points[:, :1] * 10)),
        "condensed": cophenet(merges),
    }
    for name, array in arrays.items():
        WRITERS[kind](f"{name}.{kind}", array)
    for answer in (f"scipy.{kind}", f"both.{kind}", f"children.{kind} --heights distances.{kind}"):
        assert "sqrt(2n*delta)" in call(f"verify linkage data.csv {answer} --method ward")
    assert "2 clusters" in call(f"verify kmeans data.csv labels.{kind}")
    assert f"of {n} points" in call(f"verify distance square.{kind}")
    assert f"of {n} points" in call(f"verify ultrametric condensed.{kind}")


def test_float32_data_printed_short_is_read_as_the_program_saw_it(call):
    points = np.random.default_rng(0).normal(size=(40, 3)).astype(np.float32)
    pd.DataFrame(points).to_csv("data.csv")
    np.save("tree.npy", linkage(points, "average"))
    assert "PASS" in call("verify linkage data.csv tree.npy --method average")


@pytest.mark.parametrize(
    "answer",
    [
        "A,B,1\nA+B,C,2.5\nA+B+C,D,8.67",
        "{A},{B},1\n{A, B},{C},2.5\n{D},{A, B, C},8.7",
        "Étape;Classe 1;Classe 2;Indice\n1;a;b;1\n2;ab;c;2,5\n3;a b c;d;8,667",
        "A,B\nAB,C\nABC,D",
        "1,A,B\n2,AB,C\n3,ABC,D",
        "A,B,√1\nAB,C,2.5\nABC,D,26/3",
        "class,height\nA+B,1\nA+B+C,2.5\nA+B+C+D,8.67",
        "1;AB;1\n2;ABC;5/2\n3;ABCD;8,67",
        "step;classes;height\n1;{A} + {B};1\n2;{A, B} + {C};2,5\n3;{A, B, C} + {D};8,67",
        "1,2,1\n5,3,2.5\n6,4,8.67",
        "1,0,1,1\n2,4,2,2.5\n3,5,3,8.67",
        "size,height,b,a\n2,1,1,0\n3,2.5,4,2\n4,8.67,5,3",
    ],
)
def test_a_pencil_and_paper_answer(call, answer):
    assert "PASS" in call("verify linkage d.csv m.csv --method AVERAGE", d=LINE, m=answer)


@pytest.mark.parametrize(
    ("answer", "witness"),
    [
        (
            "B,C,2\nA,BC,2\nABC,D,9",
            "step 1 merges {B} and {C}, which are 2 apart, but {A} and {B} are closer, at 1",
        ),
        ("A,B,1\nAB,C,2\nABC,D,9", "at height 2, but the height should be 2.5"),
        ("A,B,1\nAB,C,2\nABC,D,7", "It is valid with --method single"),
        ("A,B,1\nAB,C,3\nABC,D,9", "With --decimals 0, it is valid"),
        ("A,B,1\nAB,C,2.5\nABC,D,9", "at height 9"),
        ("A,B,1\nAB,C,2.5\nABC,D,8.66", "only heights are wrong"),
        ("A,B,1\nAB,C,2.5\nABC,D,8.700", "at height 8.7"),
        ("A,B,0\nAB,C,0\nABC,D,0", "at height 0"),
        ("A,B,1\nA,C,2.5\nABC,D,8.67", "step 2 merges {A}, which is not a cluster by then"),
        ("A,B,1\nAB,C,2.5\nABC,D,25/3", "at height 8.33333"),
        ("AB,1\nBC,2.5\nABCD,8.67", "step 2 makes {B, C}, which is not a union of clusters"),
        ("AB,1\nABCD,2.5\nABCD,8.67", "step 3 makes {A, B, C, D}, which is not a union"),
        ("{A}+{B};1\n{A}+{B,C};2.5\n{A,B,C}+{D};8.67", "step 2 merges {A}, which is not a cluster"),
        ("A,B,1\nAB,C,2.5", "4 points need 3 merges, not 2"),
        ("-1,-2,1\n-5,-3,2.5\n2,-4,8.67", "step 2 merges cluster -5, which does not exist"),
        ("-1,-2,1\n1,-3,2.5\n2,0,8.67", "step 3 merges cluster 0, which does not exist"),
        ("-1,-2,1\n1,-3,2.5\n2,-3,8.67", "step 3 merges cluster -3 a second time"),
        ("0,1,1,2\n4,2,2.5,2\n5,3,8.67,4", "gives the size of its cluster as 2"),
        ("0,1,1,2\n4,2.5,2.5,3\n5,3,8.67,4", "cluster 2.5"),
    ],
)
def test_a_wrong_answer_gets_its_witness(call, answer, witness):
    assert witness in call("verify linkage d.csv m.csv --method average", 1, d=LINE, m=answer)


def test_short_heights_excuse_nothing_on_small_coordinates(call):
    files = {"d": "x\n0\n0.1\n0.3", "m": "0,1,0.1\n3,2,0.2"}
    assert "should be 0.25" in call("verify linkage d.csv m.csv --method average", 1, **files)
    assert "should be 0.1" in call("verify linkage d.csv m.csv --method single", 1, m="0,1,0.0\n3,2,0.0")


def test_a_short_height_among_long_ones_is_exact(call, r):
    merges = linkage(points_of(r / "USArrests.csv"), "average")
    pd.DataFrame(merges.round()).astype(int).to_csv("whole.csv")
    assert "within 0.5" in call(f"verify linkage {r}/USArrests.csv whole.csv --method average")
    merges[5, 2] = merges[5, 2].round(1)
    pd.DataFrame(merges).to_csv("m.csv")
    assert "linkage.height: step 6" in call(f"verify linkage {r}/USArrests.csv m.csv --method average", 1)


def test_many_heights_are_judged_at_the_one_precision_of_their_program(call):
    points = np.random.default_rng(0).random((60, 2))
    np.save("d.npy", points)
    merges = linkage(points, "average")
    np.savetxt("m.txt", merges, fmt="%.1f")
    assert "within 0.05" in call("verify linkage d.npy m.txt --method average")
    merges = merges.round(4)
    merges[-1, 2] = merges[-1, 2].round(1)
    pd.DataFrame(merges).to_csv("m.csv")
    assert "linkage.height: step 59" in call("verify linkage d.npy m.csv --method average", 1)


def test_heights_that_are_all_nan_are_not_passed_over(call):
    assert "row 1, column 3" in call(
        "verify linkage d.csv m.csv", 2, d="x\n0\n2\n5", m="0,1,nan,2\n3,2,nan,3"
    )


def test_a_witness_against_ward_is_on_the_scale_of_the_answer(call):
    output = call("verify linkage d.csv m.csv --method ward", 1, d=LINE, m="B,C,0.5\nA,BC,0.667\nABC,D,14.1")
    assert "0.5 apart, but {A} and {B} are closer, at 0.125" in output and "scale delta" in output


def test_a_branch_refutes_a_large_tree_with_a_true_witness(call, monkeypatch):
    monkeypatch.setattr(claim, "BRANCH", 20)
    points = np.random.default_rng(0).random((100, 2))
    np.save("d.npy", points)
    np.save("m.npy", merges := linkage(points, "complete"))
    output = call("verify linkage d.npy m.npy")
    assert "valid linkage: complete." in output
    step, *groups, closer = re.search(
        r"single step (\d+) merges {(.*?)} and {(.*?)}, which .*? {(.*?)} and {(.*?)} are closer, at (\S+)",
        output,
    ).groups()
    a, b, c, d = (points[[*map(int, group.split(","))]] for group in groups)
    assert cdist(a, b).max() == pytest.approx(merges[int(step) - 1, 2])
    assert cdist(c, d).min() == pytest.approx(float(closer), rel=1e-5)
    assert float(closer) < cdist(a, b).min()


def test_without_a_method_every_linkage_is_tried(call):
    output = call("verify linkage d.csv m.csv", d="x\n0\n2\n7\n17", m="0,1,0.5\n4,2,6\n5,3,36.75")
    assert "valid linkage: ward, with heights as delta." in output
    assert "no linkage gives" in call("verify linkage d.csv m.csv", 1, m="1,2,5\n4,0,6\n5,3,9")


def test_a_tree_of_another_metric_is_recognized(call):
    files = {"d": "x,y\n0,0\n1,1\n5,4", "m": "0,1,2\n3,2,7"}
    assert "With --metric manhattan" in call("verify linkage d.csv m.csv --method single", 1, **files)
    assert "PASS" in call("verify linkage d.csv m.csv --metric manhattan")


@pytest.mark.parametrize(
    ("table", "status", "text"),
    [
        (",A,B,C\nA,0\nB,15,0\nC,31,15,0", 1, "d(A,C) = 31, but the way through B is only 15 + 15"),
        ("0\n1,0\n2.1,1,0", 1, "distance.triangle"),
        ("0\n1.41,0\n2.83,1.41,0", 0, "only if printing moved the entries, by up to 0.005"),
        ("0\n1.41,0\n2.84,1.41,0", 1, "distance.triangle"),
        ("0\n1.000,0\n2.001,1.000,0", 1, "distance.triangle"),
        ("0\n√2,0\n2√2,√2,0", 0, "PASS"),
        ("0,1\n2,0", 1, "dissimilarity.symmetry"),
        ("0,1\n1,0", 0, "PASS"),
        ("0,0\n0,0", 1, "--allow-zeros"),
        (",A,B,C\nA,1\nB,1,2\nC,1,1,3", 1, "d(A,A) = 1"),
        ("1,2,3\n4,5,6", 2, "2 rows of 3 entries"),
    ],
)
def test_distances(call, table, status, text):
    assert text in call("verify distance t.csv", status, t=table)


@pytest.mark.parametrize(
    ("labels", "status", "text"),
    [
        ("1\n1\n1\n2", 0, "2 clusters"),
        ("1,1,1,2", 0, "2 clusters"),
        ("low\nlow\nLow\nhigh", 0, "2 clusters"),
        ("kind\nlow\nlow\nlow\nhigh", 0, "2 clusters"),
        ("name;classe\nD;2\nA;1\nB;1\nC;1", 0, "matched to the points by name"),
        ("name,x,cluster\nA,0,7\nB,1,7\nC,3,7\nD,10,-1", 0, "2 clusters"),
        ("0\n0\n1\n1", 1, "point C is assigned to the center at 6.5, at distance 3.5, but the center at 0.5"),
        ("x\n1\n1\n1", 1, "3 labels for 4 points"),
        ("1\n1\n1\n2\n2", 1, "5 labels for 4 points"),
        ("1\n1\nabout 1\n2", 2, "'about 1' is not a number"),
        ("name\nA\nB\nC\nD", 2, "but not their clusters"),
        ("name,class", 2, "no rows under its header"),
        ("1\n1\nNA\n2", 2, "row 3, column 1: the label is missing"),
        ("name,class\nA,1\nB,1\nZ,1\nD,2", 2, "no point 'Z'"),
    ],
)
def test_kmeans_labels(call, labels, status, text):
    assert text in call("verify kmeans d.csv l.csv", status, d=LINE, l=labels)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("linkage d.csv absent.csv", "absent.csv: No such file"),
        ("linkage d.csv m.csv --method averge", "did you mean 'average'"),
        ("linkage d.csv m.csv", "row 2, column 2: 'Z' is not a list of points"),
        ("linkage d.csv d.csv --html d.csv", "already used"),
    ],
)
def test_a_bad_call_is_refused(call, line, message):
    assert message in call(f"verify {line}", 2, d=LINE, m="A,B,1\nAB,Z,2\nABC,D,7")


def test_labels_five_to_a_line(call):
    assert "2 clusters" in call("verify kmeans d.csv l.csv", d="0\n1\n2\n3\n9\n10\n11", l="1 1 1 1 2\n2 2\n")


def test_an_index_that_may_count_rows_or_name_shuffled_objects_is_refused(call):
    data, labels = ",x\n2,9\n0,0\n3,10\n1,1", "cluster\n0,0\n1,0\n2,1\n3,1"
    assert "another order" in call("verify kmeans d.csv l.csv", 2, d=data, l=f",{labels}")
    assert "by name" in call("verify kmeans d.csv l.csv", d=data, l=f"id,{labels}")


def test_a_first_column_of_consecutive_measures_is_kept(call):
    rows = "".join(f"\n{58 + row},{115 + row**2}" for row in range(15))
    assert "coordinates: height, weight" in call("solve d.csv --method ward", d=f"height,weight{rows}")
