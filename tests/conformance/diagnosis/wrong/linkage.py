from tests.conformance.diagnosis.sources import editing, miniature

average, ward = editing("average_of_members"), editing("ward_by_updates")
ROW, END, MEAN = "(a, b, least, len(merged))", "return rows", "sum(across) / (len(left) * len(right))"
NAIVE = """
import numpy as np
from clusterspec.engines import naive

def linkage(points, method):
    if method != "{}":
        raise NotImplementedError
    rows = np.array(naive.linkage(points, method="{}"))
    {}
    return rows
"""

WRONG = [
    ("column of sizes is not", miniature("sizes_do_not_add_up")),
    ("by one of its points", ward("ids[i] = n + step", "pass")),
    ("shrinking list", average(ROW, "(ids.index(a), ids.index(b), least, len(merged))")),
    ("from n + 1", ward("ids[i] = n + step", "ids[i] = n + step + 1")),
    ("columns are not in the order", average(END, "return [[a, b, size, h] for a, b, h, size in rows]")),
    ("reverse order", average(END, "return rows[::-1]")),
    (
        "not sorted by height",
        miniature("chain_used_for_centroid")
        .replace('"centroid"', '"ward"')
        .replace(
            "math.dist(center[a], center[c])",
            "math.dist(center[a], center[c]) / (1 / size[a] + 1 / size[c]) ** 0.5",
        )
        .replace("math.dist(g, h)", "math.dist(g, h) * (2 * size[a] * size[b] / size[-1]) ** 0.5"),
    ),
    ("running sums", average(ROW, "(a, b, least + (rows[-1][2] if rows else 0), len(merged))")),
    ("heights are rounded to 3 decimals", average(ROW, "(a, b, round(least, 3), len(merged))")),
    ("one merge short", average("len(clusters) > 1", "len(clusters) > 2")),
    ("that is WPGMA", miniature("wpgma_named_average")),
    ("that is centroid linkage", miniature("centroid_named_average")),
    ("that is median linkage", NAIVE.format("centroid", "median", "")),
    ("that is Ward's method", NAIVE.format("centroid", "ward", "")),
    ("farthest pair", miniature("complete_merges_farthest_pair")),
    ("does not look at `points`", average("value < least", "least == math.inf")),
    ("ward.D", miniature("ward_update_on_unsquared")),
    ("leaves out the last term", ward(" - c * least", "")),
    ("adds the last term", ward(" - c * least", " + c * least")),
    ("before using the old one", miniature("average_size_updated_early")),
    ("swaps the sizes", ward("size[i], size[j], size\n", "size[j], size[i], size\n")),
    ("never updates the sizes", ward("size[i], size[j], size\n", "1, 1, 1\n")),
    ("never updates the sizes", ward("size[i] += size[j]", "pass")),
    (
        "center halfway",
        ward(
            "((a + c) * d[i] + (b + c) * d[j] - c * least) / (a + b + c)",
            "(d[i] * (1/a + 1/c) / 2 + d[j] * (1/b + 1/c) / 2 - least * (1/a + 1/b) / 4) / (1/(a + b) + 1/c)",
        ),
    ),
    ("merged row is never updated", ward("d[i] = d[:, i] = row", "pass")),
    ("multiplies the sum of distances", average(MEAN, "sum(across) * len(left) * len(right)")),
    ("and multiplies by the other", average(MEAN, "sum(across) / len(left) * len(right)")),
    ("averages squared distances", average("math.dist(p, q)", "math.dist(p, q) ** 2")),
    ("works on squared distances", ward(".sum(axis=2)", ".sum(axis=2) ** 2")),
    ("median of each coordinate", miniature("median_of_coordinates")),
    ("erratum E4", miniature("e4_ward_gap_not_squared")),
    ("erratum E7", miniature("e7_global_average_criterion")),
    (
        "heights of single linkage",
        average(
            ROW,
            "(a, b, min(d[i][j] for i in kept[a] for j in kept[b]), len(merged))",
            "        ids =",
            "        kept = dict(clusters)\n        ids =",
        ),
    ),
    ("only count the steps", average(ROW, "(a, b, len(rows) + 1, len(merged))")),
    ("forces the heights to rise", NAIVE.format("centroid", "centroid", "rows[:, 2].sort()")),
    ("each other's nearest", miniature("chain_used_for_centroid")),
    (
        "a merge is lower than the one before",
        NAIVE.format("median", "median", "assert (np.diff(rows[:, 2]) >= 0).all()"),
    ),
    ("only its heights are wrong", miniature("height_read_after_update")),
    ("loses track", miniature("index_shift_after_merge")),
    ("first merge is always right", average(MEAN, "max(across) / (len(left) * len(right))")),
    ("first cluster or the last", average("range(p + 1, len(ids))", "range(p + 1, max(2, len(ids) - 1))")),
    ("as early as step 1", average("range(p + 1, len(ids))", "range(p + 1, len(ids), 2)")),
    ("once a squared distance passes 5000", ward("np.inf", "5000")),
    ("two distances tie", miniature("class_merged_twice_under_ties")),
    ("with itself", ward("np.fill_diagonal(d, np.inf)", "pass")),
    ("largest difference of coordinates", ward(".sum(axis=2)", ".max(axis=2)")),
    (
        "one to one",
        average("for i in left for j in right", "for i, j in zip(left, right)", MEAN, "np.mean(across)"),
    ),
    ("but not its column", average("for j in right", "for j in [min(right)]", MEAN, "np.mean(across)")),
]
