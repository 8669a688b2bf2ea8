import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage

from clusterspec.conformance.solve import SOLVERS
from clusterspec.spec.core.metric import BUILT_IN_NAMES
from tests.browser import PHONE, browser_page, overflows
from tests.conformance import commands

call = commands.call

MARKS = "solve examples/marks.csv --method"
FIVE = "solve examples/five-points.csv --method"
CHECKED = "Checked: this result satisfies the definitions."


def options_of(method):
    options = {"leader": "--radius 2", "dbscan": "--radius 1 --min-points 3"}
    return f"{method} {options.get(method, '-k 2')}"


@pytest.mark.parametrize("seed", range(3))
def test_the_marks_in_two_classes(call, seed):
    assert "end at 5.39, 13.75." in call(f"{MARKS} kmeans -k 2 --seed {seed}")


@pytest.mark.parametrize(
    ("starts", "texts"),
    [
        ("3,14", ["end at 5.39, 13.75."]),
        ("1,6,9", ["2 6 5.89", "end at 3.33, 6.12, 13.75."]),
        ("0,6,18", ["There is a tie", "at 3.33, 6.12, 13.75.", "at 4.17, 6.73, 13.75.", "an empty cluster"]),
        ("0,10,20", ["at 5.39, 12.11, 15.09.", "at 4.17, 6.73, 13.75."]),
        ("s01,s43", ["start at 3, 16."]),
        ("'3,5;14'", ["start at 3.5, 14."]),
    ],
)
def test_the_runs_of_the_slides(call, starts, texts):
    output = call(f"{MARKS} kmeans --starts {starts}")
    assert [text for text in texts if text not in output] == []


def test_the_sums_of_squares_against_k(call):
    sums = re.findall(r"19.78 (\d+\.\d\d) \d+ ", call(f"{MARKS} choose-k"))
    assert sums == ["850.65", "103.23", "59.28", "21.65", "13.13", "7.87"]


def test_strong_forms_and_restarts_find_the_best_three_classes(call):
    output = call(f"{MARKS} strong-forms --starts 4,7,14 --starts 5,12,15")
    assert all(f" {center} {{" in output for center in ("4.17", "6.73", "12.11", "15.09"))
    assert "is 59.28" in output.partition("Result")[2]
    assert "is 59.28" in call(f"{MARKS} kmeans -k 3 --restarts 20")


@pytest.mark.parametrize("method", SOLVERS)
@pytest.mark.parametrize("n", [2, 7, 14, 90])
def test_every_method_solves_data_full_of_ties(call, method, n):
    points = np.vstack([[[9, 9]], np.random.default_rng(n).integers(0, 4, (n - 1, 2))])
    pd.DataFrame(points, columns=["x", "y"]).to_csv("d.csv", index=False)
    if method == "global-average" and n == 90:
        assert "its limit is 60 points" in call(f"solve d.csv --method {method}", 2)
    else:
        output = call(f"solve d.csv --method {options_of(method)} --labels l.csv --html p.html")
        assert CHECKED in output or (method == "em" and "a component is shrinking" in output)
        assert len(pd.read_csv("l.csv")) == n


def test_ward_shows_the_inertias_and_a_tie(call):
    output = call(f"{FIVE} ward")
    assert "Just as valid: {D} + {E}." in output
    assert "at 0.333. Inertia: within 0.633 + between 7.37 = total 8." in output
    assert "3 {C, D} + {E} 0.333 0.633 7.37 8 4" in output


def test_ward_works_an_entry(call):
    assert "So Δ = 0.4 × 0.2 / 0.6 × 2.5 = 0.333." in call(f"{FIVE} ward")


def test_dbscan_shows_roles_growth_and_a_shared_border_point(call):
    data = "x\n0\n0.1\n0.2\n0.3\n0.6\n0.9\n1\n1.1\n1.2\n5"
    output = call("solve d.csv -m dbscan --radius 0.3 --min-points 4 --labels l.csv", d=data)
    assert "5 3 border {4, 5, 6}" in output and "The neighbors of {1} add {2, 3, 4}." in output
    assert "point 5 could join any of the clusters 1, 2" in output and "Noise: {10}." in output
    assert "PASS" in call("verify dbscan d.csv l.csv --radius 0.3 --min-points 4")


def test_pam_swaps_where_the_alternating_method_stops(call):
    output = call("solve d.csv -m kmedoids --starts 1,2,5", d="x\n0\n1\n20\n21\n30\n40\n41")
    assert (
        "stops here. Swaps (PAM)" in output
        and "The best swap" in output
        and "the cost is 12." in output
        and CHECKED in output
    )


def test_em_separates_two_groups(call):
    output = call("solve d.csv -m em --starts 0,12", d="x\n0\n1\n2\n10\n11\n12")
    assert "1 0.5 1 0.667 2 0.5 11 0.667" in output and CHECKED in output


def test_em_takes_a_constant_column(call):
    np.save("d.npy", np.column_stack([np.random.default_rng(0).normal(size=30), np.ones(30)]))
    assert CHECKED in call("solve d.npy -m em -k 3")


def test_the_silhouette_of_given_labels(call):
    output = call("solve d.csv -m silhouette --label-column g", d="x,g\n0,u\n1,u\n4,v")
    assert "1 u 1 / 1 = 1 4 / 1 = 4 0.75" in output and "mean silhouette is 0.472." in output


def test_choose_k_gives_the_indices_and_says_what_is_proven(call):
    assert "2 [0.9] [200] proven best" in call("solve d.csv -m choose-k -k 2", d="x\n0\n1\n10\n11")


@pytest.mark.parametrize("metric", BUILT_IN_NAMES)
@pytest.mark.parametrize(
    "method", ["average", "mst", "diameters", "leader", "dbscan", "kmedoids", "silhouette"]
)
def test_every_metric(call, method, metric):
    data = "x,y,z\n1,0,0\n1,1,0\n0,1,1\n0,0,1\n1,0,1\n1,0,0"
    assert CHECKED in call(f"solve d.csv --as points -m {options_of(method)} --metric {metric}", d=data)


def test_the_global_average_is_not_average_linkage(call):
    assert "2 {3} + {4}" in call("solve d.csv --method global-average", d="x\n0\n1\n4\n8")
    assert "2 {1, 2} + {3}" in call("solve d.csv --method average")


def test_the_shortcut_to_the_sum_of_diameters_gives_the_heights_of_the_search(call):
    pd.DataFrame(np.random.default_rng(0).random((8, 3)), columns=[*"xyp"]).to_csv("d.csv")
    for name in ("steps", "no-steps"):
        call(f"solve d.csv --method diameters --metric manhattan --weights p --{name} --merges {name}.csv")
    np.testing.assert_allclose(pd.read_csv("steps.csv").height, pd.read_csv("no-steps.csv").height)


def test_ties_of_prim_and_of_the_leader_and_an_inversion(call):
    assert "1 A–B 2 A–C" in call("solve d.csv --method mst", d=",A,B,C\nA,0\nB,2,0\nC,2,3,0")
    assert "joins 1 joins 2" in call("solve d.csv --method leader --radius 4", d="x\n0\n5\n3")
    assert "Step 2 is lower" in call("solve d.csv --method centroid", d="x,y\n0,0\n10,0\n5,9")


def test_halves_are_rounded_up_as_on_paper(call):
    assert "within 2.13 +" in call("solve d.csv --method ward -k 2", d="x\n0\n1\n4\n8")


def test_weights_count_as_copies(call):
    assert "{1, 2} + {3} 4.75" in call("solve d.csv --method average --weights p", d="x,p\n0,3\n1,1\n5,2")


@pytest.mark.parametrize(
    ("data", "text"), [("1e-9\n2e-9\n5e-9", "1.5e-09"), ("1e9\n1000000000.001", "1000000000.0005")]
)
def test_tiny_and_offset_numbers_keep_their_digits(call, data, text):
    assert text in call(f"solve d.csv --method single -k {data.count(chr(10))}", d=f"x\n{data}")


def test_a_large_input_gets_a_summary_and_files_that_verify(call):
    points = np.random.default_rng(0).normal(size=(400, 3))
    np.save("d.npy", points)
    assert "The last 10 of the 399 merges" in call("solve d.npy --method average --merges m.csv")
    np.testing.assert_allclose(pd.read_csv("m.csv").height, linkage(points, "average")[:, 2])
    assert "valid linkage: average." in call("verify linkage d.npy m.csv")
    call("solve d.npy --method kmeans -k 4 --labels l.csv")
    assert "4 clusters" in call("verify kmeans d.npy l.csv")


def test_names_stay_text_in_a_page_and_a_spreadsheet(call):
    data = "name,x\n<script>alert(1)</script>,0\n=1+1,1\n{a},9"
    call("solve d.csv --method single -k 2 --html p.html --labels l.csv", d=data)
    assert "<script" not in Path("p.html").read_text(encoding="utf-8")
    assert "'=1+1,1" in Path("l.csv").read_text(encoding="utf-8")
    assert "by name" in call("verify kmeans d.csv l.csv")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("wart", "did you mean 'ward'"),
        ("ward --metric manhattan", "needs the Euclidean distance"),
        ("ward -k 6", "from 1 to 5"),
        ("ward --radius 1", "no use for --radius"),
        ("ward --labels l.csv", "give -k"),
        ("ward --columns z", "no single column 'z'"),
        ("mst --weights y", "no use for --weights"),
        ("leader", "needs a --radius"),
        ("kmeans", "needs -k or --starts"),
        ("kmeans --starts 1,2,3", "neither names of points nor centers"),
        ("kmeans -k 3 --starts '1,2;3,4'", "must give k = 3 centers"),
    ],
)
def test_a_bad_call_is_refused(call, options, message):
    assert message in call(f"{FIVE} {options}", 2)


def test_a_workbook_is_not_overwritten_when_its_sheet_is_named(call):
    pd.DataFrame({"x": [0, 1, 3]}).to_excel("d.xlsx", sheet_name="S")
    assert "exists already" in call("solve d.xlsx:S --method single --merges d.xlsx", 2)


def test_everything_can_be_said_in_french(call):
    assert "On fusionne {C ; D} et {E} à 1,41." in call(f"{FIVE} single --language fr")
    assert "k doit être un entier" in call(f"{FIVE} single -k 9 --language fr", 2)


@pytest.mark.slow
def test_pages_fit_a_phone_and_load_nothing(call):
    with browser_page(viewport=PHONE) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        for line in (f"{FIVE} ward -k 2", f"{MARKS} strong-forms -k 3", f"{MARKS} choose-k"):
            call(f"{line} --html p.html")
            page.set_content(Path("p.html").read_text(encoding="utf-8"))
            assert page.locator("svg").first.is_visible() and not overflows(page)
        assert requests == []
