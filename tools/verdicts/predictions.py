"""What each sentence predicts, checked on the oracle's inputs with none of the diagnosis's code.

A sentence that says what the whole answer is has a model: the wrong engine that the tests keep for it.
The mutant must answer as the model does. The other sentences have a check here.
"""

import math
import random
import re
from importlib import import_module
from itertools import combinations

import numpy as np

from tests.conformance.in_process import InProcess
from tests.exact import squared

from .inputs import KINDS, oracles
from .oracle import Oracle, groups, is_near

CHECKS = {}


def is_true(sentence, subject):
    """None if there is no way to check it."""
    for (pattern, operations), check in CHECKS.items():
        if (match := re.search(pattern, sentence)) and subject.operation in (
            operations or [subject.operation]
        ):
            try:
                return bool(check(subject, *match.groups()))
            except (TypeError, ValueError, LookupError):
                return False
    return _follows_a_model(sentence, subject)


def predicts(pattern, *operations):
    return lambda check: CHECKS.setdefault((pattern, operations), check)


def _decisions(operation, answer):
    if operation in ("linkage", "spanning_tree"):
        return [set(row[:2]) for row in answer]
    if operation in ("linkage_labels", "cut", "assign", "leader", "strong_forms"):
        return groups(answer)
    return groups(answer[1]) if operation == "kmeans" else None


def _are_same(operation, one, other):
    if operation in ("linkage", "kmeans"):
        reals = [np.array(each)[:, 2] if operation == "linkage" else each[0] for each in (one, other)]
        return _decisions(operation, one) == _decisions(operation, other) and np.allclose(*reals)
    if _decisions(operation, one) is not None:
        return sorted(map(sorted, _decisions(operation, one))) == sorted(
            map(sorted, _decisions(operation, other))
        )
    return one == other or (np.shape(one) == np.shape(other) and np.allclose(one, other))


def _follows_a_model(sentence, subject):
    wrong = import_module(f"tests.conformance.diagnosis.wrong.{subject.operation}").WRONG
    models = [InProcess(source) for words, source in wrong if words in sentence]
    answers = subject.answers("real")
    verdicts = [_answers_as(model, subject.operation, answers) for model in models]
    return any(verdicts) if any(verdict is not None for verdict in verdicts) else None


def _answers_as(model, operation, answers):
    compared = []
    for oracle, answer in answers:
        offered = oracle.given | ({"dissimilarity": np.array(oracle.table, dtype=float)} if oracle.n else {})
        if model.signature.required <= offered.keys():
            reply = model.reply({name: offered[name] for name in model.named if name in offered})
            compared += [_are_same(operation, answer, reply.answer)] if reply.kind == "answer" else []
    return all(compared) if len(compared) >= 8 else None


def _changed(oracle, **changes):
    return Oracle(oracle.operation, oracle.given | changes)


def _scaled(oracle, factor):
    names = oracle.given.keys() & {"points", "centers", "dissimilarity", "radius"}
    changes = {name: np.multiply(oracle.given[name], factor).tolist() for name in names}
    if "merges" in oracle.given:
        changes["merges"] = np.multiply(oracle.given["merges"], [1, 1, factor, 1]).tolist()
    return _changed(oracle, **changes)


def _is_right_on(subject, inputs):
    return all(oracle.accepts(subject.engine.reply(oracle.given).answer) for oracle in inputs)


def _inputs(subject, *kinds):
    named = subject.engine.named
    return [each for kind in kinds for each in oracles(subject.operation, named, subject.method, kind)]


DISTANCES = {
    "largest difference": lambda gaps: abs(gaps).max(),
    "are squared": lambda gaps: gaps @ gaps,
    "with their signs": np.sum,
    "before it takes their size": lambda gaps: abs(gaps.sum()),
    "uses the Manhattan": lambda gaps: abs(gaps).sum(),
    "uses the Euclidean": np.linalg.norm,
}


@predicts(f"^(?:when `metric` is (\\w+)|unless a case sets `metric`), .*({'|'.join(DISTANCES)})")
def has_another_distance(subject, metric, words):
    for oracle, table in subject.answers("real"):
        points = np.array(oracle.given["points"])
        other = [[DISTANCES[words](x - y) for y in points] for x in points]
        is_meant = oracle.given["metric"] == (metric or "euclidean")
        if not (np.allclose(table, other) if is_meant else oracle.accepts(table)):
            return False
    return True


RULES = {
    "sums the distances between": [np.sum],
    "sum of the two sizes": [lambda d: d.sum() / sum(d.shape)],
    "size of one cluster only": [lambda d: d.sum() / len(d), lambda d: d.sum() / len(d.T)],
}


@predicts(f"({'|'.join(RULES)})")
def follows_another_rule(subject, words):
    """The rule takes the distances across two clusters, the older one in rows."""

    def follows(rule, oracle, answer):
        table, clusters = np.array(oracle.table, dtype=float), [[i] for i in range(oracle.n)]
        for step in range(oracle.n - oracle.given.get("k", 1)):
            value, a, b = min((rule(table[np.ix_(a, b)]), a, b) for a, b in combinations(clusters, 2))
            clusters = [*(each for each in clusters if each not in (a, b)), a + b]
            if subject.operation == "linkage" and not np.isclose(answer[step][2], value):
                return False
        return subject.operation == "linkage" or groups(answer) == set(map(frozenset, clusters))

    return any(all(follows(rule, *each) for each in subject.answers("real")) for rule in RULES[words])


@predicts("^it fails on every input")
def never_answers(subject):
    return not subject.answers(*KINDS)


@predicts("^no cause is proven: (.*)")
def is_seen(subject, seen):
    if (step := re.search(r"step (\d+), against linkage\.", seen)) and subject.answers("real"):
        wrong = [each for each in subject.answers(*KINDS) if not each[0].accepts(each[1])]
        return any(_goes_wrong_by(int(step[1]), *each) for each in wrong)
    if re.search("Error|no answer", seen):
        return any(reply.kind != "answer" for _, reply in subject.replies(*KINDS))
    return subject.is_wrong()


def _goes_wrong_by(step, oracle, rows):
    return not np.isfinite(rows).all() or oracle.first_bad_merge(rows[:step]) is not None


@predicts("^it (?:does not look at|ignores) `(\\w+)`")
def ignores(subject, name):
    rng, answers = random.Random(0), subject.answers("real")
    others = oracles(subject.operation, subject.engine.named, subject.method, "real", 400)
    for oracle, answer in answers:
        like = [each for each in others if _shapes(each) == _shapes(oracle)]
        again = subject.engine.reply(oracle.given | {name: rng.choice(like).given[name]}).answer
        decisions = [_decisions(subject.operation, each) for each in (answer, again)]
        if decisions[0] != decisions[1] or (decisions[0] is None and not np.allclose(answer, again)):
            return False
    return True


def _shapes(oracle):
    return [np.shape(value) for name, value in oracle.given.items() if name not in ("a", "b", "centers")]


def _lengths(oracle):
    if "merges" in oracle.given:
        return [row[2] for row in oracle.given["merges"]]
    return [float(value) for i, row in enumerate(oracle.table) for value in row[:i]]


def _cluster_count(oracle):
    return oracle.given.get("k") or len(oracle.given.get("centers", set(oracle.given.get("labels", []))))


def _size(oracle):
    return oracle.n or oracle.given.get("n") or len(_lengths(oracle)) + 1


CONDITIONS = {
    "only two points": lambda o: _size(o) == 2,
    "k is 1": lambda o: _cluster_count(o) == 1,
    "k is n": lambda o: _cluster_count(o) == _size(o),
    "k is above n": lambda o: _cluster_count(o) > _size(o),
    "two points coincide": lambda o: 0 in _lengths(o),
    "two (distances|heights) tie": lambda o: len(set(_lengths(o))) < len(_lengths(o)) or _inverts(o),
    "lower than the one before": lambda o: _inverts(o),
    "weights are unequal": lambda o: len(set(o.weights)) > 1,
    "metric is not Euclidean": lambda o: o.given["metric"] != "euclidean",
    "coordinate is negative": lambda o: np.min(o.given["points"]) < 0,
    "have one column": lambda o: len(o.points[0]) == 1,
    "have 2 columns or more": lambda o: len(o.points[0]) >= 2,
    "a cluster has a single point": lambda o: min(map(len, groups(o.given["labels"]))) == 1,
    "a cluster empties|as near to one center": lambda o: o.lloyd is None,
    "distances are large": lambda o: max(_lengths(o)) > 100,
    "differences fall below": lambda o: max(_lengths(o)) < 1,
}


def _inverts(oracle):
    return "merges" in oracle.given and _lengths(oracle) != sorted(_lengths(oracle))


@predicts("^it is right unless (.*)")
def is_right_unless(subject, words):
    tests = [test for pattern, test in CONDITIONS.items() if re.search(pattern, words)]
    return all(any(test(oracle) for test in tests) for oracle in subject.failures(*KINDS))


@predicts("once the input is scaled up")
def is_right_scaled_up(subject):
    return _is_right_on(subject, [_scaled(each, 2.0**60) for each in _inputs(subject, "real", "whole")])


@predicts("^it fails (?:once (a squared|a) distance passes ([\\d.e+]+)|on large distances)")
def has_a_finite_infinity(subject, which, limit):
    """Right while all distances are well below the limit, and wrong on larger ones."""
    limit = float(limit or 1) ** (0.5 if which == "a squared" else 1)
    inputs = [_scaled(each, limit / 4 / max(_lengths(each))) for each in _inputs(subject, "real")]
    return _is_right_on(subject, inputs) and not _is_right_on(
        subject, [_scaled(each, 2**12) for each in inputs]
    )


@predicts("^its first merge is always right")
def first_merge_is_right(subject):
    if subject.operation == "linkage":
        return all(oracle.first_bad_merge(rows[:1]) is None for oracle, rows in subject.answers(*KINDS))
    return _is_right_on(subject, [_changed(each, k=each.n - 1) for each in _inputs(subject, *KINDS)])


@predicts("^it loses track")
def loses_track(subject):
    def is_lost(oracle, rows):
        numbers = [number for row in rows for number in row[:2]]
        return sorted(numbers) != list(range(2 * oracle.n - 2))

    return first_merge_is_right(subject) and any(is_lost(*each) for each in subject.answers("real"))


@predicts("only its heights are wrong")
def pairs_are_right(subject):
    return all(
        oracle.first_bad_merge(rows, heights=False) is None for oracle, rows in subject.answers(*KINDS)
    )


@predicts("not with the `ward_height` that it declares")
def has_another_scale(subject):
    """Heights are a multiple of the right ones or of their squares, by a factor that follows from n."""
    factors = {1: set(), 2: set()}
    for oracle, answer in subject.answers("real"):
        got, due = (
            np.ravel(each)[2::4] if np.ndim(each) else each
            for each in (answer, subject.program.reply(oracle.given).answer)
        )
        for power, found in factors.items():
            found |= {(oracle.n, float(f"{x:.6g}")) for x in np.ravel(np.divide(got, np.power(due, power)))}
    return any(len(found) == len(dict(found)) for found in factors.values())


@predicts("column of sizes is not")
def only_sizes_are_wrong(subject):
    def resized(oracle, rows):
        sizes = [1] * oracle.n
        for a, b, *_ in rows:
            sizes.append(sizes[a] + sizes[b])
        return [[*row[:3], size] for row, size in zip(rows, sizes[oracle.n :], strict=True)]

    return all(oracle.accepts(resized(oracle, rows)) for oracle, rows in subject.answers(*KINDS))


@predicts("^it stops one merge short")
def lacks_a_merge(subject):
    answers = subject.answers("real")
    return all(len(rows) == o.n - 2 and o.first_bad_merge(rows) is None for o, rows in answers)


@predicts("^it merges a point with itself")
def merges_with_itself(subject):
    return all(rows[0][0] == rows[0][1] for _, rows in subject.answers("real"))


@predicts("that is centroid linkage", "class_dissimilarity")
def is_centroid_linkage(subject):
    gaps = [(squared(o.mean(o.given["a"]), o.mean(o.given["b"])), x) for o, x in subject.answers("real")]
    return all(is_near(x, gap) for gap, x in gaps) or all(is_near(x**2, gap) for gap, x in gaps)


@predicts("^it is right between two single points")
def is_right_between_points(subject):
    inputs = _inputs(subject, *KINDS)
    return _is_right_on(subject, [_changed(o, a=o.given["a"][:1], b=o.given["b"][:1]) for o in inputs])


@predicts("^only its (within|between|total)")
def only_one_inertia(subject, which):
    others = [index for index, name in enumerate(["within", "between", "total"]) if name != which]
    answers = subject.answers(*KINDS)
    return all(
        is_near(three[i], o.inertias[i], o.inertias[2] / 10**12) for o, three in answers for i in others
    )


@predicts("are sums, and the others are means")
def mixes_sums_and_means(subject):
    pairs = [
        (o, *pair) for o, three in subject.answers("real") for pair in zip(three, o.inertias, strict=True)
    ]
    return all(is_near(got, due, 1e-12) or is_near(got, due * o.n, 1e-12) for o, got, due in pairs)


@predicts("^only its diagonal")
def only_the_diagonal(subject):
    def mended(table):
        return [[0 if i == j else value for j, value in enumerate(row)] for i, row in enumerate(table)]

    return all(oracle.accepts(mended(table)) for oracle, table in subject.answers("real"))


@predicts("^it fills only one triangle")
def one_triangle(subject):
    answers = subject.answers("real")
    return all(
        o.accepts(np.maximum(t, np.transpose(t)).tolist()) and 0 in (t[0][1], t[1][0]) for o, t in answers
    )


def _reals(subject, answer):
    if subject.operation == "linkage":
        return np.array(answer)[:, 2]
    return np.ravel(answer[0] if subject.operation == "kmeans" else answer)


@predicts("^its (?:values|heights) are whole numbers")
def are_whole(subject):
    return all((_reals(subject, answer) % 1 == 0).all() for _, answer in subject.answers("real"))


@predicts("^its values are (squared|the square roots|\\S+ times|the right ones plus \\S+)")
def are_changed(subject, how):
    def undone(values):
        if "square" in how:
            return values**0.5 if how == "squared" else values**2
        return (
            values / float(how.split()[0])
            if "times" in how
            else (values - float(how.split()[-1])) * (values != 0)
        )

    return all(
        oracle.accepts(undone(np.array(answer)).tolist()) for oracle, answer in subject.answers("real")
    )


@predicts("^it finds some paths")
def misses_paths(subject):
    join = sum if subject.operation == "shortest_paths" else max
    bounds = [
        (np.array(o.best_paths(join), float), t, np.array(o.table, float)) for o, t in subject.answers(*KINDS)
    ]
    return all(
        (best * (1 - 1e-9) <= t).all() and (t <= direct * (1 + 1e-9)).all() for best, t, direct in bounds
    )


@predicts("^it joins every point straight to the first")
def is_a_star(subject):
    return all(0 in edge[:2] for _, edges in subject.answers("real") for edge in edges)


@predicts("^its tree is right")
def tree_is_right(subject):
    return all(oracle.accepts([edge[:2] for edge in edges]) for oracle, edges in subject.answers(*KINDS))


@predicts("^its edges can close a cycle")
def closes_cycles(subject):
    def has_a_cycle(edges):
        """Its edges are then dependent, as rows of +1 and −1."""
        rows = [np.eye(20)[i] - np.eye(20)[j] for i, j, *_ in edges]
        return bool(rows) and np.linalg.matrix_rank(rows) < len(rows)

    return any(has_a_cycle(edges) for _, edges in subject.answers("real"))


@predicts("^it leaves out the (last|first) point")
def leaves_out_a_point(subject, which):
    kept = slice(-1) if which == "last" else slice(1, None)

    def without(oracle):
        given = {
            name: value[kept]
            for name, value in oracle.given.items()
            if name in ("points", "weights", "labels")
        }
        if "dissimilarity" in oracle.given:
            given["dissimilarity"] = [row[kept] for row in oracle.given["dissimilarity"][kept]]
        if "labelings" in oracle.given:
            given["labelings"] = [run[kept] for run in oracle.given["labelings"]]
        return _changed(oracle, **given)

    pairs = [(without(o), o, answer) for o, answer in subject.answers("real") if o.n != 2]
    return all(
        less.accepts(answer)
        for less, o, answer in pairs
        if _cluster_count(less) == _cluster_count(o) <= less.n
    )


@predicts("right for k (.) 1")
def is_off_by_one(subject, sign):
    pairs = [
        (_changed(o, k=o.given["k"] + (1 if sign == "+" else -1)), a) for o, a in subject.answers("real")
    ]
    return all(oracle.accepts(answer) for oracle, answer in pairs if 1 <= oracle.given["k"] <= _size(oracle))


@predicts("^it never splits a strong form")
def only_joins(subject):
    def is_coarser(oracle, labels):
        forms = groups(list(zip(*oracle.given["labelings"], strict=True)))
        return all(len({labels[i] for i in form}) == 1 for form in forms)

    return all(is_coarser(*each) for each in subject.answers("real"))


@predicts("right but for their sign")
def only_the_sign(subject):
    return all(oracle.accepts(abs(count)) for oracle, count in subject.answers(*KINDS))


@predicts("^it computes in floating point")
def is_nearly_the_count(subject):
    return not any(o.given["n"] <= 12 for o in subject.failures(*KINDS)) and subject.is_wrong()


@predicts("^it never moves its (centers|last center)")
def keeps_its_starts(subject, which):
    return all(
        list(centers[j]) in oracle.given.get("centers", oracle.given["points"])
        for oracle, (centers, labels) in subject.answers("real")
        for j in (set(labels) if which == "centers" else [-1])
    )


@predicts("^it stops before the centers settle(?:, at iteration (\\d+))?")
def stops_early(subject, count):
    """Its labels are those of a step from the given starts. From its own, half of a fixed point holds."""
    for oracle, (centers, labels) in subject.answers("real"):
        if "centers" not in oracle.given:
            if not (oracle.is_nearest(centers, labels) or oracle.are_means(centers, labels)):
                return False
        elif path := oracle.lloyd:
            cap = min(int(count or 0), len(path) - 1)
            if labels not in (path[cap - 1 : cap + 1] if count else path):
                return False
    return True


CENTERS = {
    "sums the points of a cluster": lambda x: x.sum(axis=0),
    "with no axis": lambda x: x.mean(),
}


@predicts("(sums the points of a cluster|with no axis)")
def has_other_centers(subject, words):
    for oracle, answer in subject.answers("real"):
        centers, labels = answer if subject.operation == "kmeans" else (answer, oracle.given["labels"])
        points = np.array(oracle.given["points"])
        if not all(np.allclose(centers[j], CENTERS[words](points[np.equal(labels, j)])) for j in set(labels)):
            return False
    return True


SCORES = {
    "differences of coordinates with their signs": lambda gaps: gaps.sum(),
    "farthest center": lambda gaps: -math.hypot(*gaps),
    "largest difference of coordinates": lambda gaps: abs(gaps).max(),
}


@predicts(f"({'|'.join(SCORES)})", "assign", "kmeans")
def chooses_by(subject, words):
    """k-means may end in a cycle, in which its labels come back."""
    for oracle, answer in subject.answers("real"):
        centers, labels = answer if subject.operation == "kmeans" else (oracle.given["centers"], answer)
        points, centers, met = np.array(oracle.given["points"]), np.array(centers), []
        for _ in range(40 if subject.operation == "kmeans" and len(set(labels)) > 1 else 1):
            scores = np.array([[SCORES[words](x - center) for center in centers] for x in points])
            met.append(np.allclose(scores[range(len(points)), labels], scores.min(axis=1)))
            own = scores.argmin(axis=1)
            for j in set(own):
                centers[j] = points[np.equal(own, j)].mean(axis=0)
        if not any(met):
            return False
    return True
