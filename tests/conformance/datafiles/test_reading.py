import re

import numpy as np
import openpyxl
import pytest

from clusterspec.conformance.datafiles import (
    Format,
    Roles,
    read_data,
    read_sheet,
    read_square,
)
from clusterspec.conformance.datafiles.cells import arrays, limits
from clusterspec.spec import InputError

POINTS = [[1.5, 2], [-3.25, 1200], [4, 5], [6.5, 7]]
NAMES = ["Zoé", "B", "C", "D"]
CLEAN = "name,x,y\nZoé,1.5,2\nB,-3.25,1200\nC,4,5\nD,6.5,7\n"
FRENCH = CLEAN.replace(",", ";").replace(".", ",")
TABLE = [[0, 1, 2.5, 3], [1, 0, 4, 5], [2.5, 4, 0, 6], [3, 5, 6, 0]]


def said(data):
    return "; ".join(map(str, data.notes))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        FRENCH,
        FRENCH.encode("cp1252"),
        CLEAN.replace("-", "−").replace("é", "e\u0301"),
        FRENCH.encode("utf-8-sig"),
        FRENCH.replace(";", "\t").encode("utf-16"),
        FRENCH.replace(";", "  "),
        FRENCH.replace("1200", "1\u202f200,0").replace("-", "−"),
        FRENCH.replace("1200", "1.200,0"),
        "sep=;\n" + FRENCH,
        FRENCH.replace(";", "|"),
        FRENCH.replace(";", " | ").replace("y\n", "y\n|:--|--:|--:|\n"),
        "Exercice 3, question 2;;\n;;\n" + FRENCH + ";;\n;;\n",
        "A title\nExported,2024-01-31\n\n" + CLEAN,
        CLEAN.upper().replace("ZOÉ", "Zoé").replace(",", " , ").replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", ",\r"),
        CLEAN.replace("1.5", '"1,5"').replace("6.5", '"6,5"'),
        CLEAN.replace("name,x,y\n", ""),
        CLEAN.replace("name,x,y", "A title"),
        CLEAN.replace("name,x,y", "country,2019,2020"),
        CLEAN.replace("name,x,y", ",0,1"),
        CLEAN.replace("name,x,y", '"x","y"').replace(",", " "),
        "x,y,who\n1.5,2,Zoé\n-3.25,1200,B\n4,5,C\n6.5,7,D",
        "N°,nom,x,y,espèce\n1,Zoé,1.5,2,a\n2,B,-3.25,1200,a\n3,C,4,5,b\n4,D,6.5,7,b",
    ],
)
def test_a_file_gives_the_same_points_however_it_was_saved(file, content):
    data = read_data(file(content))
    assert (data.points.tolist(), data.names) == (POINTS, NAMES)


@pytest.mark.parametrize(
    ("content", "points"),
    [
        ("0\n1\n3\n", [[0], [1], [3]]),
        ("0, 1, 3", [[0], [1], [3]]),
        ('x,y,remark\n1,2,"two\nlines, or 3"\n3,4,', [[1, 2], [3, 4]]),
        ("note\n12,5\n13\n8,25", [[12.5], [13], [8.25]]),
        ("taille\n1,72\n1,8", [[1.72], [1.8]]),
        ("1,5\n2,3\n", [[1, 5], [2, 3]]),
        ("0,1\n1,0\n", [[0, 1], [1, 0]]),
        ("0,1\n1.0,0.5\n2.0,3.0\n", [[1, 0.5], [2, 3]]),
        ("# x y\n1.0e+00 2.5e+00\n3.0e+00 4.0e+00\n", [[1, 2.5], [3, 4]]),
        ("x;y\n1,234;2\n3;4", [[1.234, 2], [3, 4]]),
        ("x,y\n1,5\n2,3\n3,9\n4,1", [[1, 5], [2, 3], [3, 9], [4, 1]]),
        ("x\n1\n2\n3\n4", [[1], [2], [3], [4]]),
        ("name,x,y,z\nA,0,1,2\nB,1,0,7\nC,2,3,0", [[0, 1, 2], [1, 0, 7], [2, 3, 0]]),
    ],
)
def test_small_files_that_could_be_misread(file, content, points):
    assert read_data(file(content)).points.tolist() == points


@pytest.mark.parametrize(
    ("title", "ids"),
    [
        ("", "7 3 9 4"),
        ("CustomerID", "7 3 9 4"),
        ("wine", "1 2 3 4"),
        ("X", "1 2 3 4"),
        ("dossier", "07 03 09 14"),
        ("dossier", "101 102 103 104"),
        ("id", "1.1 1.2 2.1 2.2"),
    ],
)
def test_identifiers_are_names_and_not_coordinates(file, title, ids):
    data = read_data(file(f"{title},mark\n" + "".join(f"{each},5\n" for each in ids.split())))
    assert (data.points.shape, data.names) == ((4, 1), ids.split())


def test_the_reader_says_what_it_used_and_left(file):
    path = file("Marks\nname,maths,p,cluster,comment\nA,1,1,1,ok\nB,2,3,1,ok\n")
    data = read_data(path, roles=Roles(weights="P"))
    assert data.weights.tolist() == [0.25, 0.75]
    assert said(data) == (
        "2 points; coordinates: maths; names: name; weights: p; left out: cluster (labels); "
        "left out: comment (text); row 1 is left out as a title: Marks; row 2 is the header"
    )
    assert read_data(path, roles=Roles(["4", "maths"])).points.tolist() == [[1, 1], [1, 2]]


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ("dossier,mark\n20417,3\n20385,5\n20999,4", "--names dossier"),
        ("maths,french\n10,3\n11,5\n12,4\n13,9", "--names maths"),
        ("x,poids\n1,3\n7,5\n2,4", "--weights poids"),
    ],
)
def test_a_doubtful_coordinate_is_kept_with_a_warning(file, content, option):
    data = read_data(file(content))
    assert data.points.shape[1] == 2 and option in str(*data.warnings)


def test_empty_rows_are_listed(file):
    assert "empty rows: 3, 5;" in said(read_data(file("x,y\n1,2\n,\n3,4\n\n5,9\n\n")))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("1200", ""), "row 3, column 3 (y): the cell is empty"),
        (CLEAN.replace("1.5", "NaN"), "row 2, column 2 (x): 'NaN' is not a number"),
        (CLEAN.replace("6.5", "inf"), "row 5, column 2 (x): 'inf' is not a number"),
        (CLEAN.replace("6.5", "6_5"), "'6_5' is not a number"),
        (CLEAN.replace("1.5,2", "absent,absent"), "row 2, column 2 (x): 'absent'"),
        (CLEAN.replace("1.5,2", ","), "row 2, column 2 (x): the cell is empty"),
        (CLEAN.replace("4,5", "4,5,5"), "row 4, column 4: this number is under no title"),
        (CLEAN.replace("1200", '"1,200"'), "row 3, column 3: 1,200 may hold decimals or thousands"),
        (FRENCH.replace("1200", "1.200"), "1.200 may hold decimals or thousands"),
        (CLEAN + "Total,8.75,1214", "row 6: this row of totals"),
        ("A,n/a,2\nB,1,2\nC,3,4\nD,5,6", "row 1, column 2: 'n/a'"),
        ('x\n1\n""\n2', "row 3, column 1"),
        ('x,y,name\n1,2,A\n2,3,B\n3,4,"C\n4,5,D', "quote left open: row 4 runs on to row 5"),
        ('x,y,name\n1,2,A\n2,3,"B\n3,4,"C\n4,5,D', "quote left open: row 3"),
        (CLEAN + "Moyenne,2,3\nÉcart-type,1,2", "row 7: this row of totals"),
        (CLEAN + "Mean,2,3\nMin,1,2\nMax,6,9", "row 6: this row of totals"),
        ("pays;PIB;chômage\nF;28;7,3%\nI;21;8 %", "'7,3%' is not a number. To leave the column out"),
        ("nom;âge;note\nA;19;12/20\nB;21;8,5/20", "'12/20' is not a number"),
        ("item,n,price\nA,1,$3.50\nB,2,$12", "'$3.50' is not a number"),
        ("point;A;B;C;D\nx;1;2;6;7\ny;1;3;5;8", "a point in each column"),
        ("i 1 2 3 4 5\nx 1 2 6 7 4\ny 1 3 5 8 4", "a point in each column"),
        (CLEAN + "Moyenne de la classe,2.2,303.5", "row 6: this row of totals"),
        (CLEAN + "Ensemble,8.75,1214", "row 6: this row of totals"),
        (CLEAN.replace("Zoé", "Coefficient"), "row 2: this row of coefficients"),
        ("Individu;1;2;3;4\nTaille;170;165;180;158\nPoids;70;55;82;50", "a point in each column"),
        ("x;1;2;6;7;4", "a point in each column"),
        ("NA\n1\n2", "row 1, column 1: 'NA'"),
        ("1,5\n2,3\n3,9\n4,1", "column 1 counts the rows"),
        ("0,1,2\n5,6,7\n8,9,9\n1,1,1\n2,2,7", "may be a header or a point"),
        ("My points\n1,5\n2,3", "the commas may separate two columns"),
        ("name,x,y\n", "no rows under its header"),
        ("a,b\nc,d", "no column of coordinates"),
        (" \n", "is empty"),
        (b"PK\3\4 and so on", "is not text"),
        (",A,B\nA,0,1\nB,2,0", "d(A,B) = 1, but d(B,A) = 2"),
        (",A,B,C\nA,0,1,2\nB,1,0,\nC,2,3,0", "row 3, column 4"),
    ],
)
def test_a_fault_is_named_with_its_place(file, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_data(file(content))


def test_options_settle_what_is_ambiguous(file):
    assert read_data(file('x\n"1,200"\n3'), Format(decimal="point")).points.tolist() == [[1200], [3]]
    assert read_data(file("1,5\n2,25"), Format(decimal="comma")).points.tolist() == [[1.5], [2.25]]
    assert read_data(file("0,1\n5,6\n7,8"), Format(header=1)).n == 2
    assert read_data(file("0,1,2\n1,0,3\n2,3,0"), Format(header=0), kind="points").points.shape == (3, 3)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("0,1,2.5,3\n1,0,4,5\n2.5,4,0,6\n3,5,6,0", None),
        ("0,1,2,3\n0,1,2.5,3\n1,0,4,5\n2.5,4,0,6\n3,5,6,0", "0123"),
        (",0,1,2,3\n0,0,1,2.5,3\n1,1,0,4,5\n2,2.5,4,0,6\n3,3,5,6,0", "0123"),
        ("A,B,C,D\n0,1,2.5,3\n1,0,4,5\n2.5,4,0,6\n3,5,6,0", "ABCD"),
        ("Distances\n\nd;A;B;C;D\nA;-;1;2,5;3\nB;1;-;4;5\nC;2,5;4;-;6\nD;3;5;6;-", "ABCD"),
        ('"A" "B" "C" "D"\n"A" 0 1 2.5 3\n"B" 1 0 4 5\n"C" 2.5 4 0 6\n"D" 3 5 6 0', "ABCD"),
        (",D,C,B,A\nA,3,2.5,1,0\nB,5,4,0,1\nC,6,0,4,2.5\nD,0,6,5,3", "ABCD"),
        (",A,B,C,D\nA,0\nB,1,0\nC,2.5,4,0\nD,3,5,6,0", "ABCD"),
        (",A,B,C,D\nA,,,,\nB,1,,,\nC,2.5,4,,\nD,3,5,6,", "ABCD"),
        (",A,B,C,D\nA,0,1,2.5,3\nB,,0,4,5\nC,,,0,6\nD,,,,0", "ABCD"),
        (",A,B,C,D\nA,,1,2.5,3\nB,,,4,5\nC,,,,6\nD,,,,", "ABCD"),
        (",B,C,D\nA,1,2.5,3\nB,,4,5\nC,,,6", "ABCD"),
        ("    A   B   C\nB 1.0\nC 2.5 4.0\nD 3.0 5.0 6.0", "ABCD"),
        ("    1   2   3\n2 1.0\n3 2.5 4.0\n4 3.0 5.0 6.0", "1234"),
        ("A\nB,1\nC,2.5,4\nD,3,5,6", "ABCD"),
        ("A,0\nB,1,0\nC,2.5,4,0\nD,3,5,6,0", "ABCD"),
        ("1\n2.5 4\n3 5 6", None),
        ("d(A,B) = 1, d(A,C) = 2.5\nd(A, D)=3\nd(B,C) = 4; d(B,D) = 5\nd(C,D) = 6", "ABCD"),
        ("Distance = 1 - correlation\nA\nB,1\nC,2.5,4\nD,3,5,6", "ABCD"),
        ("##     1   2   3\n## 2 1.0\n## 3 2.5 4.0\n## 4 3.0 5.0 6.0\n", "1234"),
        ("> dist(x)\n    A   B   C\nB 1.0\nC 2.5 4.0\nD 3.0 5.0 6.0\n> ", "ABCD"),
        (
            "Proximity Matrix\n\tEuclidean Distance\nCase\t1\t2\t3\t4\n1\t.0\t1\t2.5\t3\n2\t1\t.0\t4\t5\n"
            "3\t2.5\t4\t.0\t6\n4\t3\t5\t6\t.0\nThis is a dissimilarity matrix\t\t\t\t\n",
            "1234",
        ),
        ("km,remark,a,b\n1,ok,A,B\n2.5,ok,A,C\n3,ok,A,D\n4,ok,B,C\n5,ok,B,D\n6,ok,C,D", "ABCD"),
        ("7,0,1,2.5,3\n3,1,0,4,5\n9,2.5,4,0,6\n4,3,5,6,0", "7394"),
        ("1\n5/2 4\n√9 5 3*sqrt(4)", None),
        ("0\n1,0\n2.5,4,0\n3,5,6,0", None),
    ],
)
def test_a_table_is_recognized_in_any_layout(file, content, names):
    data = read_data(file(content))
    assert (data.dissimilarity.tolist(), data.names) == (TABLE, names and list(names))


@pytest.mark.parametrize(
    "content", ["1\n2.5\n3\n4\n5\n6", "1,2.5,3,4,5,6", '"","x"\n"1",1\n"2",2.5\n"3",3\n"4",4\n"5",5\n"6",6']
)
def test_a_condensed_table(file, content):
    assert read_square(read_sheet(file(content))).table.tolist() == TABLE


def test_a_table_with_weights(file):
    data = read_data(file(",A,B,p\nA,0,2,1\nB,2,0,3"), roles=Roles(weights="p"))
    assert (data.dissimilarity.tolist(), data.weights.tolist()) == ([[0, 2], [2, 0]], [0.25, 0.75])


def test_workbooks(tmp_path):
    book, path = openpyxl.Workbook(), str(tmp_path / "book.XLSX")
    book.active.append(["Notes on the data"])
    sheet = book.create_sheet("Points")
    for row in [
        ["Title"],
        [],
        ["name", "x", "y"],
        *([name, *xy] for name, xy in zip(NAMES, POINTS, strict=True)),
    ]:
        sheet.append([None, *row])
    sheet["C4"] = "1,5"
    book.save(path)
    assert read_data(path).points.tolist() == POINTS
    book.copy_worksheet(sheet)["D6"] = None
    book.save(path)
    assert read_data(f"{path}:Points").names == NAMES
    for source, message in ((path, "name one"), (f"{path}:Points Copy", "row 6, column 4")):
        with pytest.raises(InputError, match=message):
            read_data(source)
    sheet["XFD1000000"] = 1
    book.save(path)
    with pytest.raises(InputError, match="limit"):
        read_data(path)


def test_arrays(tmp_path):
    path = str(tmp_path / "array.npy")
    np.save(path, [[1, 5], [2, 3], [3, 9], [4, 1]])
    assert read_data(path).points.shape == (4, 2)
    for array, message in (
        ([[1, np.nan]], "row 1, column 2"),
        (np.array([{}]), "not a NumPy array of numbers"),
    ):
        np.save(path, array)
        with pytest.raises(InputError, match=message):
            read_data(path)


def test_names_are_distinct_and_safe_to_print(file):
    assert read_data(file('name,x\n"\x1b[31mA\x07\nB",1\nC,2\nC,3')).names == ["A B", "C#2", "C#3"]


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_CELLS"])
def test_a_file_past_a_limit_is_refused(file, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(InputError, match="which is the limit"):
        read_data(file(CLEAN))


@pytest.mark.parametrize(
    ("content", "readings"),
    [
        ("A 1 0.5 0.2\nB 0.5 1 0.3\nC 0.2 0.3 1", ["--as similarity", "--as points"]),
        ("100\n50 100\n20 30 100", ["--as similarity", "--as table"]),
        ("a,b,similarity\nA,B,0.5\nA,C,0.2\nB,C,0.3", ["--as similarity", "--as table"]),
        ("Matrice de similarité\n;A;B\nB;0,8\nC;0,1;0,3", ["--as similarity", "--as table"]),
        ("Correlation,A,B,C\nA,-,.8,.1\nB,.8,-,.3\nC,.1,.3,-", ["--as similarity", "--as table"]),
        ("4 1 2\n1 9 3\n2 3 7", ["--as points", "--as table"]),
        ("1 2 5\n1 3 6\n1 4 7\n2 3 8\n2 4 9\n3 4 9", ["--as points", "--as table"]),
        (",1,2,3\n1,,3,4\n2,3,,5\n3,4,5,", ["--header 1", "--header 0"]),
        (",101,205,307\n101,,3,4\n205,3,,5\n307,4,5,", ["--header 1", "--header 0"]),
    ],
)
def test_a_file_with_two_readings_is_refused_with_both(file, content, readings):
    with pytest.raises(InputError, match="several ways") as refusal:
        read_data(file(content))
    assert re.findall(r"\((--.*?)\)", str(refusal.value))[:2] == readings


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("A B 2\nA C 6\nA D 7\nB C 8\nC D 1", "not that of B and D"),
        ("A B 2\nA C 6\nB C 8\nA B 3", "this pair comes again"),
        ("A B 2\nA C 6\nB C 8\nB A 3", "d(A,B) = 2, but d(B,A) = 3"),
        (",A,B,C\nA,0,1,2\nB,1,0,3", "names its rows as its columns"),
        (",A,B,C,sum\nA,0,1,2,3\nB,1,0,3,4\nC,2,3,0,5", "names its rows as its columns"),
        ("n/a,2,6,10\n2,0,8,12\n6,8,0,14\n10,12,14,0", "row 1, column 1"),
        (",A,C,B\nA,0\nB,1,0\nC,2,3,0", "in one order"),
        ("A,0\nB,1,0\nC,2,0\nD,3,5,6,0", "row 3: there are 2 entries, where a triangular table has 3"),
    ],
)
def test_a_table_with_a_fault_is_never_taken_for_points(file, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_data(file(content))


@pytest.mark.parametrize(
    ("content", "side"),
    [
        ("1\n2 9\n3 3 7\n4 6 5 9", "column 1"),
        ("0 9 3 6\n1 7 5\n2 9\n3", "column 1"),
        ("1,2,3,4\n,9,3,6\n,,7,5\n,,,9", "row 1"),
    ],
)
def test_a_triangle_that_may_be_numbered_on_one_side_is_refused(file, content, side):
    for kind in (None, "table"):
        with pytest.raises(InputError, match=f"{side} may number the points"):
            read_data(file(content), kind=kind)
    assert read_data(file(content), Format(header=0)).n == 5


def test_names_that_only_look_like_totals_or_axes(file):
    assert read_data(file("nom,x\nLéa,1\nEva,2\nMax,4")).n == 3
    assert read_data(file("nom,x\nAisne,526\nOise,829\nSomme,568")).n == 3
    assert read_data(file("x,1,2,6\ny,1,3,5"), roles=Roles(["2-4"])).n == 2


def test_a_triangle_may_spell_a_name_in_two_ways(file):
    data = read_data(file("A,B,St.Malo,town\n0,.,.,A\n2,0,.,B\n6,8,0,St Malo"))
    assert (data.dissimilarity[0].tolist(), data.names) == ([0, 2, 6], ["A", "B", "St Malo"])


@pytest.mark.parametrize(
    ("content", "full"), [("100,60,10\n60,100,30\n10,30,100", 100), ("A B 0.6\nA C 0.1\nB C 0.3", 1)]
)
def test_similarities_are_subtracted_from_that_of_a_point_with_itself(file, content, full):
    data = read_data(file(content), kind="similarity")
    assert data.dissimilarity[0] / full == pytest.approx([0, 0.4, 0.9])
    assert f"dissimilarity = {full} − similarity" in said(data)
    with pytest.raises(InputError, match="no table of similarities"):
        read_data(file("4 1 2\n1 9 3\n2 3 7"), kind="similarity")


@pytest.mark.parametrize(
    ("words", "point"),
    [
        (["2-4"], [2, 3, 4]),
        (["a:c", "5"], [1, 2, 3, 5]),
        (["c-d-e"], [3, 4]),
        (["d-e"], [4]),
        (["b..c"], [2, 3]),
    ],
)
def test_columns_may_be_ranges(file, words, point):
    assert read_data(file("a,b,c,d-e,e\n1,2,3,4,5"), roles=Roles(words)).points.tolist() == [point]


def test_an_array_that_would_not_fit_is_refused_before_it_is_loaded(tmp_path, monkeypatch):
    path = tmp_path / "array.npy"
    np.save(path, np.zeros((100, 100), dtype=np.int8))
    monkeypatch.setattr(arrays, "capacity", lambda: 50_000)
    with pytest.raises(InputError, match="does not fit in memory"):
        read_data(str(path))
    for shape in (b"(900, 900)", b"(100, 100 ", b"(100, -10)", b"(99999999999999999999, 9)"):
        path.write_bytes(re.sub(rb"\([^)]*\)? *(?=, })", shape, path.read_bytes(), count=1))
        with pytest.raises(InputError, match="cut short"):
            read_data(str(path))
