from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("distances")
GAPS, ROOT, END = "(points[i] - points[j])", "math.sqrt(sum(gap**2 for gap in gaps))", "return table"

WRONG = [
    ("Euclidean distance, whatever", edited('metric == "manhattan"', "False")),
    ("the Manhattan distance", edited('metric == "manhattan"', "True")),
    ("unless a case sets `metric`, its values are squared", edited("math.sqrt", "")),
    ("when `metric` is manhattan, it takes the largest difference", edited("sum(abs", "max(abs")),
    ("before it takes their size", edited("sum(abs(gap) for gap in gaps)", "abs(sum(gaps))")),
    ("root of the Manhattan", edited("gap**2", "abs(gap)")),
    ("averages over the coordinates", edited("sum(abs(gap) for gap in gaps)", "np.mean(np.abs(gaps))")),
    ("distances to the origin", edited(ROOT, "abs(math.hypot(*points[i]) - math.hypot(*points[j]))")),
    ("only the first column", edited(GAPS, GAPS + "[:1]")),
    ("only the last column", edited(GAPS, GAPS + "[-1:]")),
    ("only the first 2 columns", miniature("distances_first_two_coordinates")),
    ("leaves out the last column", edited(GAPS, GAPS + "[:-1]")),
    ("leaves out the first column", edited(GAPS, GAPS + "[1:]")),
    ("only one triangle", edited("table[j][i] = value", "pass")),
    ("only its diagonal", edited(END, "return table + np.diag([np.inf] * n)")),
    ("square roots of the right ones", edited(END, "return np.sqrt(table)")),
    ("are 0.5 times the right ones", edited(END, "return np.array(table) / 2")),
    ("right ones plus 0.001", edited("= value\n", "= value + 0.001\n")),
    ("rounded to 2 decimals", edited(END, "return np.round(table, 2)")),
    ("cut to 3 decimals", edited(END, "return np.floor(np.array(table) * 1000) / 1000")),
    ("whole numbers, as in an array of integers", edited(END, "return np.array(table).astype(int)")),
    ("cuts the coordinates", edited("n = len(points)", "n, points = len(points), points.astype(int)")),
    ("rescales each column", edited("n = len(points)", "n, points = len(points), points / points.std(0)")),
    ("a `return` is missing", edited(END, "pass")),
    ("fails on every input: NameError", edited(END, "return tabel")),
    ("loses its digits far from the origin", miniature("distances_cancellation")),
    ("a coordinate is negative", edited("n = len(points)", "n, points = len(points), abs(points)")),
    ("the points have one column", edited(GAPS, "(points[i] - points[j] + 0 * points[0, 1])")),
    ("3 columns or more", edited(END, "return table if points.shape[1] < 3 else 0")),
    ("other than two columns", edited(GAPS, "(points[i] - points[j]).reshape(2)")),
    ("only two points", edited(END, "return table if table[2] else 0")),
    ("12 points or more", edited(END, "return table[:11]")),
    ("on large distances", edited(END, "return np.minimum(table, 31416)")),
    ("on some inputs, IndexError", edited(END, "return table if n % 3 else table[n]")),
    ("on some inputs, it breaks distances.value", edited("gap**2", "gap**2 * (1 + i)")),
    (
        "different answers to the same input",
        edited(END, "return table * np.array(os.urandom(1)[0] + 2)") + "import os",
    ),
    (
        "from one call to the next",
        edited("n = len(points)", "n = len(points := seen.setdefault(len(points), points))") + "seen = {}",
    ),
    (
        "unless the points are far from the origin",
        edited(
            END, "return table if abs(points).max() < 1000 * (np.ptp(points, axis=0).max() or 1e99) else None"
        ),
    ),
]
