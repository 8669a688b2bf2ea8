import pytest
from click.testing import CliRunner

from clusterspec.conformance.cli import main
from clusterspec.conformance.datafiles import ReadError, read_data


@pytest.mark.parametrize(
    "text",
    [
        "A1(2, 10), A2(7, 5.5), A3(8, 4)",
        "A = (2 ; 10)\nB = (7 ; 5,5)\nC = (8 ; 4)\n",
        "M1(2 ; 10), M2(7 ; 5,5) et M3(8 ; 4).",
        "Drug  Mass  pH index\nDrug A  2  10\nDrug B  7  5.5\nDrug C  8  4\n",
        "(2,10)\n(7,5.5)\n(8,4)\n",
        "X = np.array([[2, 10],\n  [7, 5.5], [8, 4]])",
        "      x     y\nname         \nA     2  10.0\nB     7   5.5\nC     8   4.0\n",
        "x,y\n2,10\n7,5.5\n8,4\n\nSource: a survey\n",
    ],
)
def test_points_as_they_are_typed(file, text):
    assert read_data(file(text)).points.tolist() == [[2, 10], [7, 5.5], [8, 4]]


def test_a_set_of_numbers_is_points_on_a_line(file):
    assert read_data(file("{2, 4, 10}")).points.tolist() == [[2], [4], [10]]


@pytest.mark.parametrize("text", ["AB = 2\nAC = 5\nBC = 4\n", "pair,km\nA-B,2\nA-C,5\nB-C,4\n"])
def test_a_pair_in_one_cell_is_no_point(file, text):
    assert read_data(file(text)).dissimilarity.tolist() == [[0, 2, 5], [2, 0, 4], [5, 4, 0]]


@pytest.mark.parametrize(
    "text, message",
    [
        ("A: 2, 10\nB: 7, 5\nC: 8, 4\n", "'A: 2' is not a number"),
        ("Point 1 2 9\nPoint 2 7 5\nPoint 3 8 4\nPoint 4 6 6\n", "counts the rows"),
        (",A,B,C,D\nheight,1,2,5,6\nmass,1,1,4,5\nage,0,1,3,3\n", "a point in each column"),
        ('[{"x": 2, "y": 10}, {"x": 7, "y": 5}]', "JSON"),
        ("AB,2\nAC,5\nAD,6\nBC,4\nBD,3\n", "not that of C and D"),
        ("A(1,5, 2)\nB(2,5, 4)\nC(3,5, 1)\n", "'1,5, 2' is not a number"),
    ],
)
def test_no_number_is_lost_or_gained_in_silence(file, text, message):
    with pytest.raises(ReadError, match=message):
        read_data(file(text))


@pytest.mark.parametrize(
    "line", ["Step {}: merge {} and {} at distance {}", "{}. {} ∪ {} : {}", "{}) {} et {} (d = {})"]
)
@pytest.mark.parametrize("height, status", [(4, 0), (5, 1)])
def test_merges_as_sentences(file, line, height, status):
    data = file(",A,B,C\nA,0\nB,2,0\nC,5,4,0\n")
    answer = file(line.format(1, "A", "B", 2) + "\n" + line.format(2, "{A, B}", "C", height), "answer.txt")
    result = CliRunner().invoke(main, ["verify", "linkage", data, answer, "--method", "single"])
    assert result.exit_code == status


def test_names_may_end_in_numbers(file):
    data = read_data(file("car,mpg,hp\nFiat 128,32.4,66\nMerc 230,22.8,95\nDatsun 710,22.8,93\n"))
    assert data.points.tolist() == [[32.4, 66], [22.8, 95], [22.8, 93]]
