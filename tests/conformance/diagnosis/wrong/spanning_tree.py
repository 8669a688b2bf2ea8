from tests.conformance.diagnosis.sources import editing, miniature

prim, kruskal = editing("prim"), editing("kruskal")
EDGE, START, END = "(parent[last], last, best[last])", "n = len(dissimilarity)", "return edges[: n - 1]"


def on_table(change):
    return prim(EDGE, "(parent[last], last)", START, f"d = dissimilarity; {START}; dissimilarity = {change}")


WRONG = [
    ("one edge short", kruskal(END, "return edges[: n - 2]")),
    ("(length, i, j)", prim(EDGE, "(best[last], parent[last], last)")),
    ("from 1, not from 0", prim(EDGE, "(parent[last] + 1, last + 1, best[last])")),
    ("longest spanning tree", kruskal("sorted(pairs)", "sorted(pairs, reverse=True)")),
    ("straight to the first", kruskal("sorted(pairs)", "pairs")),
    ("last point added", miniature("tree_grows_from_last_vertex")),
    ("even those that close a cycle", kruskal("parent[root(i)] = root(j)", "pass")),
    (
        "Dijkstra",
        prim(
            "dissimilarity[last, x]",
            "(dissimilarity[last, x] + (last and best[last]))",
            ", best[last]))",
            "))",
        ),
    ),
    (
        "nearest neighbor",
        kruskal(END, "return {tuple(min(p for p in pairs if x in p[1:])[1:]) for x in range(n)}"),
    ),
    ("in input order", prim("min(outside, key=lambda x: best[x])", "outside[0]")),
    ("only the lengths", prim("last, best[last]))", "last, best[last] + last))")),
    ("rows of the table of distances", on_table("np.linalg.norm(d[:, None] - d, axis=2)")),
    ("cuts the distances to whole numbers", on_table("d.astype(int)")),
    ("rounds the distances to 0 decimals", on_table("d.round()")),
    (
        "triangle inequality",
        on_table("d if (d[:, :, None] + d).min(axis=1).sum() > 0.999999 * d.sum() else None"),
    ),
    ("has a threshold", miniature("tree_absolute_threshold")),
    ("coincide, or are at 0; or differences fall below", on_table("np.where(d < 1e-8, 1e99, d)")),
    ("once a distance passes 9999", prim("math.inf", "9999")),
    ("leaves out the last point", kruskal("n = len(points)", "n = len(points) - 1")),
    ("leaves out the first point", kruskal("n = len(points)", "n = len(points := points[1:])")),
    ("from a point to itself", prim("0, []", "0, [(0, 0, 0)]")),
    ("both of its ends", kruskal("root(i) != root(j)", "not {i, j} <= {x for edge in edges for x in edge}")),
    (
        "close a cycle, as when",
        kruskal(
            "root(i) != root(j)",
            "parent[i] != parent[j]",
            "parent[root(i)] = root(j)",
            "parent[i] = parent[j]",
        ),
    ),
    ("or the distances are large", on_table("np.where((d == 0) | (d > 500), 1e99, d)")),
]
