"""Answers as textbooks and programs write them. Status 1 is only for one that was understood."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage, to_tree

from tests.conformance import commands

call = commands.call

LINE = "name,x\nA,0\nB,1\nC,3\nD,10\n"  # average linkage merges at 1, 2.5 and 26/3
SPSS = """Agglomeration Schedule
\tCluster Combined\t\t\tStage Cluster First Appears\t\t
Stage\tCluster 1\tCluster 2\tCoefficients\tCluster 1\tCluster 2\tNext Stage
1\t1\t2\t1,000\t0\t0\t2
2\t1\t3\t2,500\t1\t0\t3
3\t1\t4\t8,667\t2\t0\t0
"""


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (SPSS.replace(",", "."), "as in SPSS"),
        (SPSS.replace(",", ".").replace("\t", " "), "as in SPSS"),
        ("1 2 1\n1 3 2.5\n1 4 8.67", "as in SPSS"),
        ("A,B,1\nA,C,2.5\nA,D,8.67", "keeps the name"),
        ("Z =\n\n  1.0000  2.0000  1.0000\n  3.0000  5.0000  2.5000\n  4.0000  6.0000  8.6667\n", "MATLAB"),
        ("U;A;B;1\nV;U;C;2,5\nW;V;D;8,67", "members"),
        ("A,B,C1,1\nC1,C,C2,2.5\nC2,D,C3,8.67", "members"),
        ("A,B,1,u\nu,C,2.5,v\nv,D,8.67,w", "members"),
        ("(A,B),1\n((A,B),C),2.5\n(((A,B),C),D),8.67", "members"),
        ("[A] [B] 1\n[A, B] [C] 2.5\n[A, B, C] [D] 8.67", "members"),
        ("A et B;1\n{A, B} et {C};2,5\n{A, B, C} and {D};8,67", "members"),
        ("Nœud;Aîné;Benjamin;Indice\n5;1;2;1\n6;5;3;2,5\n7;6;4;8,67", "numbered from 1"),
        ("2,1,1\n1+2,3,2.5\n1+2+3,4,8.67", "members"),
        ("A,B,0.5\nAB,C,1.25\nABC,D,13/3", "half the distance"),
        ("(((A:0.5,B:0.5):0.75,C:1.25):3.083,D:4.333);", "half the distance"),
        ("[&R] (D:8.667,\n (C:2.5,('B':1,a:1)x:1.5):6.167)root:0;", "Newick"),
        ("(((1,2),3),4);", "only the merges are judged"),
    ],
)
def test_a_right_dendrogram_passes_and_its_layout_is_named(call, answer, said):
    assert said in call("verify linkage d.csv m.csv --method average", d=LINE, m=answer)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("(((A:1,B:2):1.5,C:2.5):6.17,D:8.67);", "must be equally far from their fork"),
        ("(((A:1,B:1):1,C:2):5,D:7);", "valid with --method single"),
        ("(((A,C),B),D);", "{A} and {B} are closer"),
        ("((A,B),C);", "D must appear once, and appears 0 times"),
        ("A,B,0.5\nAB,C,2.5\nABC,D,8.67", "linkage.height"),
        ("A,B,0.5\nAB,C,1.25\nABC,D,4.5", "step 3 merges {A, B, C} and {D} at height 9"),
        ("0,1,0.5,2\n2,4,1.25,3\n3,5,4.333,4", "linkage.height"),
        ("ABC,1\nABCD,8.67", "at height 1, but the height should be 2.5"),
        ("2 3 2\n1 2 2\n1 4 8.67", "{A} and {B} are closer"),
    ],
)
def test_a_wrong_dendrogram_fails_in_any_layout(call, answer, said):
    assert said in call("verify linkage d.csv m.csv --method average", 1, d=LINE, m=answer)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("0 1 1\n0 1 2.5\n0 1 8.67", "no known layout"),
        ("0.5,1.5\n2.5,3.5\n4.5,1.5", "no known layout"),
        ("A,B,n/a\nAB,C,2.5\nABC,D,8.67", "row 1, column 3: 'n/a' is not a number"),
        ("1\n2.5\n8.67", "no known layout"),
        ("(1),(2),1\n(3),1,2.5\n(4),2,8.67", "no known layout"),
        ("1-,2-,1\n3-,1,2.5\n4-,2,8.67", "no known layout"),
        ("A,B,1\nB,C,2.5\nA,D,8.67", "no known layout"),
        ("0,A\n0,B\n0,C\n0,D\n1,A+B\n2.5,A+B+C\n8.67,A+B+C+D", "no known layout"),
        ("4,6,8.67\n3,5,2.5\n1,2,1", "from the last to the first"),
        ("ABC,D,8.67\nAB,C,2.5\nA,B,1", "from the last to the first"),
        ("1;{A,B},{C},{D}\n2.5;{A,B,C},{D}\n8.67;{A,B,C,D}", "only the clusters that merge"),
        ("(((A:1,B:1):1.5,C:2.5):6.17,D:8.67", "not one tree"),
        ("(((A:1,B):1.5,C:2.5):6.17,D:8.67);", "every branch needs a length"),
        ("(((A,B),Z),D);", "'Z' is not a list of points"),
        ("(A,B,C,D);", "needs a height"),
        ("(" * 1500 + "A" + ",B)" * 1500 + ";", "too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_understood_is_refused_and_not_failed(call, answer, said):
    assert said in call("verify linkage d.csv m.csv --method average", 2, d=LINE, m=answer)


def test_numbers_that_may_be_names_or_places_need_the_layout(call):
    files = {"d": "id,x\n3,0\n1,1\n2,3\n4,10", "m": "3 1 1\n3 2 2\n3 4 7"}
    assert "(--layout spss), or 3 merges" in call("verify linkage d.csv m.csv -m single", 2, **files)
    assert "PASS" in call("verify linkage d.csv m.csv -m single --layout names")
    assert "FAIL" in call("verify linkage d.csv m.csv -m single --layout spss", 1)


@pytest.mark.parametrize("tie", ["A+C+B,1\nABCD,8", "{A}+{C}+{B};1\n{A,B,C}+{D};8", "((A:1,C:1,B:1):7,D:8);"])
def test_a_tie_may_be_merged_in_one_step(call, tie):
    assert "PASS" in call("verify linkage d.csv m.csv -m single", d="name,x\nA,0\nB,1\nC,2\nD,10", m=tie)
    assert "FAIL" in call("verify linkage d.csv m.csv -m complete", 1)


def newick(node, top):
    """With depths of half the distance, as phylogenetic programs write them."""
    inside = f"({newick(node.left, node.dist)},{newick(node.right, node.dist)})" if node.left else node.id
    return f"{inside}:{(top - node.dist) / 2:.2f}"


@pytest.mark.parametrize("method", ["single", "average", "ward", "centroid"])
def test_the_rounding_of_branches_neither_adds_up_nor_reorders_the_merges(call, method):
    points = np.random.default_rng(0).random((80, 2))
    np.save("d.npy", points)
    root = to_tree(linkage(points, method))
    assert "PASS" in call(f"verify linkage d.npy m.csv -m {method}", m=newick(root, root.dist) + ";")
    assert "closer" in call("verify linkage d.npy m.csv -m complete", 1)


def test_heights_may_be_similarities(call):
    files = {"d": ",A,B,C\nA,1,0.9,0.2\nB,0.9,1,0.4\nC,0.2,0.4,1", "m": "A,B,0.9\nAB,C,0.4"}
    assert "similarities for heights" in call("verify linkage d.csv m.csv -m single --as similarity", **files)


def test_the_tolerance_that_is_stated_is_the_one_applied(call):
    output = call("verify linkage d.csv m.csv -m average", 1, d=LINE, m="A,B,1\nAB,C,2.5\nABC,D,8.66")
    assert "from 0.005 to 0.05" in output and "This height was judged to within 0.005." in output


@pytest.mark.parametrize(
    ("labels", "status", "said"),
    [
        ("{A, B, C}\n{D}", 0, "sets of points"),
        ("C1 = {A, B, C} ; C2 = {D}", 0, "sets of points"),
        ("{{1, 2, 3}, {4}}", 0, "sets of points"),
        ('{"0": [0, 1, 2], "1": [3]}', 0, "sets of points"),
        ("ABC\nD", 0, "a cluster in each row"),
        ("Classe;Effectif;Membres\n1;3;A, B, C\n2;1;D", 0, "sets of points"),
        ("Classe;Membres\n1;A, B\n2;D", 1, "C must appear once"),
        ("Labels: [0 0 0 1]", 0, "printed by Python"),
        ("> km$cluster\n[1] 2 2 2 1", 0, "printed by R"),
        ("Result: [0 0 0 1]", 2, "neither a label"),
        ("Classe;Qui\n1;A, B, C\n2;D", 2, "neither a label"),
        ("0    0\n1    0\n2    0\n3    1\nName: cluster, dtype: int32", 0, "4 labels"),
        ('a\na\n""\nb', 2, "the label is missing"),
        ("array([0, 0, 0,\n       1], dtype=int32)", 0, "printed by Python"),
        ("[np.int64(0), np.int64(0), np.int64(0), np.int64(1)]", 0, "printed by Python"),
        ("{A, B}\n{C, D}", 1, "kmeans.nearest-center"),
        ("{A, B}\n{D}", 1, "C must appear once, and appears 0 times"),
        ("{A, B, C}\n{C, D}", 1, "C must appear once, and appears 2 times"),
        ("[0 0 1]", 1, "3 labels for 4 points"),
        ("{A, B, Z}\n{D}", 2, "not a list of points"),
        ("{A, B, C}, D", 2, "neither a label"),
        ("A B\nC A", 2, "neither a label"),
        ("1.333\n10", 2, "a label is a whole number"),
    ],
)
def test_a_partition(call, labels, status, said):
    assert said in call("verify kmeans d.csv l.csv", status, d=LINE, l=labels)


@pytest.mark.parametrize(
    "sets", ["{0: [0, 1], -1: [2, 3]}", "cluster,members\n0,A B\n-1,C D", "cluster,members\n0,A B"]
)
def test_noise_among_sets(call, sets):
    assert "PASS" in call("verify dbscan d.csv l.csv --radius 1.5 --min-points 2", d=LINE, l=sets)


@pytest.mark.parametrize("header", ["x,kmeans\n", ""])
@pytest.mark.parametrize("line", ["d.csv d.csv --label-column 2", "d.csv copy.csv", "d.csv d.csv"])
def test_the_labels_are_never_a_coordinate(call, header, line):
    table = header + "0.1,0\n0.2,0\n0.3,5\n0.7,0\n0.8,5\n0.9,5"
    output = call(f"verify kmeans {line}", 1, d=table, copy=table)
    assert "(labels)" in output and "mistake" not in output
    assert "cannot be among --columns" in call(f"verify kmeans {line} --columns 1-2", 2)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("solve bad.csv -m single", "Erreur : bad.csv, ligne 3, colonne 2 (x) : 'abs' n'est pas un nombre"),
        ("verify linkage d.csv absent.csv", "Erreur : absent.csv : fichier introuvable"),
        ("verify kmeans d.csv bad.csv", "Erreur : bad.csv"),
        ("verify distance d.csv", "ce n'est ni un carré"),
    ],
)
def test_the_reader_refuses_in_french(call, line, said):
    assert said in call(f"{line} --language fr", 2, d=LINE, bad=LINE.replace("B,1", "B,abs"))
