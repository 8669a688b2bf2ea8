"""Other formulas for the operations that are not agglomerations, the course's printed ones among them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...engines import naive
from ...spec import check_spanning_tree, partition_count
from ...spec.inertia import BETWEEN, IDENTITY, TOTAL, WITHIN
from ...spec.paths import least_largest_steps, least_sums
from ...spec.tree import read_tree
from ...spec.wording import Sentence
from ..trial import Trial
from .evidence import Evidence, Rivals, Test, close, same_classes, space_of

Formula = Callable[[Any, Any], Any]  # from a class's points and their weights


def rivals(evidence: Evidence) -> Rivals:
    if evidence.operation in BY_OPERATION:
        yield from BY_OPERATION[evidence.operation](evidence)


def _gives(formula: Callable[[Any], Any]) -> Test:
    return lambda trial: close(trial.reply.answer, formula(space_of(trial).table))


def _paths(evidence: Evidence) -> Rivals:
    join = np.add if evidence.operation == "shortest_paths" else np.maximum
    yield Sentence("it returns the dissimilarities unchanged"), _gives(lambda d: d)
    yield Sentence("it takes the least sum of steps, not the least largest step"), _gives(least_sums)
    yield Sentence("it takes the least largest step, not the least sum of steps"), _gives(least_largest_steps)
    yield Sentence("it tries only paths of two steps"), _gives(lambda d: join(d[:, :, None], d).min(axis=1))
    yield (
        Sentence("its loop over stopovers is not the outermost one"),
        _gives(lambda d: _stopovers_inside(d, join)),
    )
    for method in ("complete", "average"):
        yield (
            Sentence("it returns the ultrametric of {method} linkage", method=method),
            lambda t, method=method: _is_cophenetic(t, method),
        )


def _stopovers_inside(table: Any, join: Any) -> Any:
    table = table.copy()
    for x, y in np.ndindex(table.shape):
        table[x, y] = join(table[x], table[:, y]).min()
    return table


def _is_cophenetic(trial: Trial, method: str) -> bool | None:
    table = space_of(trial).table
    if len(np.unique(table)) <= math.comb(len(table), 2):
        return None
    return close(trial.reply.answer, naive.cophenetic(naive.linkage(dissimilarity=table, method=method)))


def _spanning_tree(evidence: Evidence) -> Rivals:
    def ends(trial: Trial) -> Any:
        return np.array(trial.reply.answer)[:, :2].astype(int)

    def is_longest(trial: Trial) -> Any:
        table = space_of(trial).table
        return check_spanning_tree(
            ends(trial), dissimilarity=(2 * table.max() - table) * (1 - np.eye(len(table)))
        )

    def is_walk(trial: Trial) -> bool:
        table, edges = space_of(trial).table, ends(trial)
        steps = [table[x, y] == table[x, edges[i:, 1]].min() for i, (x, y) in enumerate(edges)]
        return all(steps) and bool((edges[1:, 0] == edges[:-1, 1]).all())

    yield Sentence("it finds the longest spanning tree"), is_longest
    yield Sentence("it always goes on from the last object added, not from the whole tree"), is_walk
    yield (
        Sentence("it takes the n − 1 shortest edges, even those that close a cycle"),
        lambda t: close(
            np.sort(space_of(t).distance(*ends(t).T)),
            np.sort(space_of(t).table[np.triu_indices(t.case.size, 1)])[: t.case.size - 1],
        ),
    )
    yield (
        Sentence("it builds the tree of shortest paths from the first object, as Dijkstra's algorithm does"),
        lambda t: close(least_sums(_only(space_of(t).table, ends(t)))[0], least_sums(space_of(t).table)[0]),
    )


def _only(table: Any, edges: Any) -> Any:
    kept = np.eye(len(table), dtype=bool)
    kept[edges[:, 0], edges[:, 1]] = True
    return np.where(kept | kept.T, table, np.inf)


def _cophenetic(evidence: Evidence) -> Rivals:
    def with_heights(heights: Callable[[Any], Any]) -> Test:
        def test(trial: Trial) -> Any:
            merges = trial.case.arguments["merges"].copy()
            merges[:, 2] = heights(merges)
            return evidence.accepts(trial, merges=merges)

        return test

    def highest_below(merges: Any) -> Any:
        heights = [0.0] * (len(merges) + 1)
        for a, b, height, _ in merges:
            heights.append(max(height, heights[int(a)], heights[int(b)]))
        return heights[len(merges) + 1 :]

    yield Sentence("under an inversion, it takes the largest height on the way"), with_heights(highest_below)
    yield Sentence("it sorts the heights"), with_heights(lambda merges: np.sort(merges[:, 2]))
    yield Sentence("it reads the sizes as heights"), with_heights(lambda merges: merges[:, 3])


def _cut(evidence: Evidence) -> Rivals:
    def by_height(trial: Trial) -> bool:
        """The classes are the largest whose merges are all at most some height."""
        tree = read_tree(trial.case.arguments["merges"])
        joined = least_largest_steps(tree.cophenetic()), tree.cophenetic()
        together = np.equal.outer(trial.reply.answer, trial.reply.answer)
        return any(np.array_equal(together, table <= h) for table in joined for h in [0, *tree.heights])

    yield (
        Sentence("it cuts at a height, so ties and inversions give other classes than n − k merges"),
        by_height,
    )


CENTERS: list[tuple[Sentence, Formula]] = [
    (
        Sentence("it takes Σ P(x)·x as printed, without dividing by the class's weight (erratum E1)"),
        lambda x, p: p @ x,
    ),
    (Sentence("it takes the median of each class, not its mean"), lambda x, p: np.median(x, axis=0)),
    (Sentence("it sums the points of a class without dividing"), lambda x, p: x.sum(axis=0)),
    (
        Sentence("it divides the weighted sum by the class's size, not its weight"),
        lambda x, p: p @ x / len(x),
    ),
    (Sentence("it divides by one more than the class's size"), lambda x, p: x.sum(axis=0) / (len(x) + 1)),
    (
        Sentence("it takes the middle of each class's range, not its mean"),
        lambda x, p: (x.min(0) + x.max(0)) / 2,
    ),
    (Sentence("it averages all the coordinates together"), lambda x, p: np.full(x.shape[1], x.mean())),
    (Sentence("it ignores the weights"), lambda x, p: x.mean(axis=0)),
]


def per_class(trial: Trial, labels: Any, formula: Formula) -> Any:
    space = space_of(trial)
    return np.array([formula(space.data[labels == c], space.weights[labels == c]) for c in np.unique(labels)])


def _centroids(evidence: Evidence) -> Rivals:
    for mistake, formula in CENTERS:
        yield mistake, lambda t, f=formula: close(t.reply.answer, per_class(t, t.case.arguments["labels"], f))

    def by_appearance(trial: Trial) -> Any:
        order = np.argsort(np.unique(trial.case.arguments["labels"], return_index=True)[1])
        return evidence.accepts(trial, np.array(trial.reply.answer)[np.argsort(order)])

    yield Sentence("its rows follow the order in which classes appear, not their labels"), by_appearance


def _inertia(evidence: Evidence) -> Rivals:
    def spread(x: Any, p: Any, power: int = 2, around: Any = None) -> float:
        return p @ np.linalg.norm(x - (p @ x / p.sum() if around is None else around), axis=1) ** power

    def entry(index: int, value: Callable[[Any, Any, Any], float]) -> Test:
        """`value` takes a class's points and weights, and the overall center. The classes add up."""

        def test(trial: Trial) -> bool | None:
            space, (clause, got) = space_of(trial), ((WITHIN, BETWEEN)[index], trial.reply.answer[index])
            overall = space.weights @ space.data
            total = per_class(trial, trial.case.arguments["labels"], lambda x, p: value(x, p, overall)).sum()
            fits = any(
                abs(got - scale * total) <= 1e-6 * abs(got) + 1e-12 for scale in (1, space.n, space.n**2)
            )
            return fits and (trial.breaks(clause) or None)

        return test

    def gap(x: Any, p: Any, overall: Any) -> float:
        return float(np.linalg.norm(p @ x / p.sum() - overall))

    yield (
        Sentence("it sums unsquared distances, as the slides' tables do (erratum E9)"),
        entry(0, lambda x, p, g: spread(x, p, 1)),
    )
    yield (
        Sentence("its between follows the printed formula, with the norm unsquared (erratum E2)"),
        entry(1, lambda x, p, g: p.sum() * gap(x, p, g)),
    )
    yield (
        Sentence("its within follows the printed formula, which weights each class twice (erratum E3)"),
        entry(0, lambda x, p, g: p.sum() * spread(x, p)),
    )
    yield (
        Sentence("its within adds the classes' variances without their weights"),
        entry(0, lambda x, p, g: spread(x, p) / p.sum()),
    )
    yield (
        Sentence("its between leaves out the weights of the classes"),
        entry(1, lambda x, p, g: gap(x, p, g) ** 2),
    )
    yield (
        Sentence("it divides by n − 1, not by n"),
        lambda t: evidence.accepts(t, np.multiply(t.reply.answer, 1 - 1 / t.case.size)),
    )
    for name, clause in (("within", WITHIN), ("between", BETWEEN), ("total", TOTAL)):
        yield (
            Sentence("only its {name} inertia is wrong", name=name),
            lambda t, clause=clause: all(
                part or part.clause in (clause, IDENTITY) for part in t.verdict.parts
            ),
        )


def _leader(evidence: Evidence) -> Rivals:
    def one_pass(
        choose: Callable[[Any], int], reach: Callable[[Any, int, Any], float], backwards: bool = False
    ) -> Test:
        def test(trial: Trial) -> bool | None:
            space, radius = space_of(trial), trial.case.arguments["radius"]
            labels = np.full(space.n, -1)
            for x in range(space.n)[:: -1 if backwards else 1]:
                classes = [
                    np.flatnonzero(labels == c)[:: -1 if backwards else 1] for c in range(labels.max() + 1)
                ]
                reaches = np.array([reach(space, x, members) for members in classes])
                if np.isclose(reaches, radius, rtol=1e-9, atol=0).any() or len(np.unique(reaches)) < len(
                    reaches
                ):
                    return None
                near = np.flatnonzero(reaches <= radius)
                labels[x] = near[choose(reaches[near])] if len(near) else len(classes)
            return same_classes(trial.reply.answer, labels)

        return test

    def to_leader(space: Any, x: int, members: Any) -> float:
        return space.distance(x, members[0])

    def to_mean(space: Any, x: int, members: Any) -> float:
        offset = space.data[x] - space.data[members].mean(axis=0)
        return float(np.linalg.norm(offset, 1 if space.metric == "manhattan" else 2))

    yield Sentence("an object joins the last leader within the radius"), one_pass(lambda near: -1, to_leader)
    yield Sentence("an object joins the farthest leader within the radius"), one_pass(np.argmax, to_leader)
    for choose in (lambda near: 0, np.argmin):
        any_member = one_pass(choose, lambda space, x, members: space.distance(x, members).min())
        newest = one_pass(choose, lambda space, x, members: space.distance(x, members[-1]))
        yield Sentence("it measures to any member of a class, not to its leader"), any_member
        yield Sentence("the newest member of a class replaces its leader"), newest
        yield Sentence("it moves each leader to the mean of its class"), one_pass(choose, to_mean)
        yield Sentence("it takes the objects in reverse order"), one_pass(choose, to_leader, backwards=True)
    yield Sentence("it compares an object with the latest leader only"), _latest_leader


def _latest_leader(trial: Trial) -> bool | None:
    table, radius, leaders = space_of(trial).table, trial.case.arguments["radius"], [0]
    for x in range(1, len(table)):
        leaders.append(leaders[-1] if table[x, leaders[-1]] <= radius else x)
    return None if np.isclose(table, radius).any() else same_classes(trial.reply.answer, leaders)


def _assign(evidence: Evidence) -> Rivals:
    def best_by(score: Callable[[Any, Any], Any]) -> Test:
        def test(trial: Trial) -> Any:
            scores = score(trial.case.arguments["points"], trial.case.arguments["centers"])
            chosen = scores[np.arange(len(scores)), trial.reply.answer]
            return None if "metric" in trial.case.arguments else close(chosen, scores.max(axis=1))

        return test

    yield (
        Sentence("it takes the farthest center"),
        best_by(lambda x, c: np.linalg.norm(x[:, None] - c, axis=2)),
    )
    yield (
        Sentence("it takes the largest dot product, and forgets the centers' own lengths"),
        best_by(lambda x, c: x @ c.T),
    )
    yield (
        Sentence("it never considers the last center"),
        lambda t: evidence.accepts(t, centers=c[:-1]) if len(c := t.case.arguments["centers"]) > 1 else None,
    )


def _strong_forms(evidence: Evidence) -> Rivals:
    def from_runs(change: Callable[[Any], Any]) -> Test:
        return lambda t: (
            evidence.accepts(t, labelings=runs)
            if len(runs := change(t.case.arguments["labelings"]))
            else None
        )

    def by_share(share: Callable[[Any], Any]) -> Test:
        def test(trial: Trial) -> bool:
            together = share(
                np.mean([np.equal.outer(run, run) for run in trial.case.arguments["labelings"]], axis=0)
            )
            return same_classes(trial.reply.answer, (least_largest_steps(1.0 - together) == 0).argmax(axis=1))

        return test

    for mistake, change in (
        (Sentence("it uses only the first run"), lambda runs: runs[:1]),
        (Sentence("it uses only the last run"), lambda runs: runs[-1:]),
        (Sentence("it uses only the first two runs"), lambda runs: runs[:2]),
        (Sentence("it uses only the first and the last run"), lambda runs: runs[[0, -1]]),
        (Sentence("it leaves out the last run"), lambda runs: runs[:-1]),
        (Sentence("it leaves out the first run"), lambda runs: runs[1:]),
        (
            Sentence("it adds up an object's labels, and different labels may have one sum"),
            lambda runs: [runs.sum(0)],
        ),
        (Sentence("it forgets which run gave which label"), lambda runs: np.sort(runs, axis=0)),
        (
            Sentence("it joins the labels as text with no separator: 1, 11 and 11, 1 look alike"),
            lambda runs: [["".join(map(str, labels)) for labels in runs.T]],
        ),
    ):
        yield mistake, from_runs(change)
    yield (
        Sentence("it groups objects that share a class in some run, not in every run"),
        by_share(lambda s: s > 0),
    )
    for is_most in (lambda s: s > 0.5, lambda s: s >= 0.5):
        yield (
            Sentence("it groups objects that share a class in most runs, not in every run"),
            by_share(is_most),
        )


def _count(evidence: Evidence) -> Rivals:
    def gives(formula: Callable[[int, int], int]) -> Test:
        return lambda t: (
            t.reply.answer == formula(t.case.size, t.case.arguments["k"]) if t.case.size <= 10 else None
        )

    count = partition_count
    for mistake, formula in (
        (
            Sentence("it does not divide by K!, so it counts labelled classes"),
            lambda n, k: count(n, k) * math.factorial(k),
        ),
        (Sentence("it divides by K, not by K!"), lambda n, k: count(n, k) * math.factorial(k - 1)),
        (Sentence("it counts labelings, Kⁿ, not partitions"), lambda n, k: k**n),
        (Sentence("it takes Kⁿ/K!, which allows empty classes"), lambda n, k: k**n // math.factorial(k)),
        (Sentence("it counts subsets, C(n,K), not partitions"), lambda n, k: math.comb(n, k)),
        (Sentence("it allows empty classes"), lambda n, k: sum(count(n, j) for j in range(k + 1))),
        (Sentence("its signs are (−1)^i, not (−1)^(K−i)"), lambda n, k: (-1) ** k * count(n, k)),
        (Sentence("it swaps n and K"), lambda n, k: count(k, n)),
        (Sentence("it counts cycles, by the Stirling numbers of the first kind"), _cycles),
    ):
        yield mistake, gives(formula)
    yield (
        Sentence("its integers overflow 64 bits"),
        lambda t: not t.verdict.failed or (isinstance(t.reply.answer, int) and _wraps(t)),
    )
    yield (
        Sentence("it computes in floating point, which loses the last digits of large numbers"),
        lambda t: (
            not t.verdict.failed
            or (
                _largest_term(t) > 2**53
                and abs(t.reply.answer - count(**t.case.arguments))
                <= _largest_term(t) // math.factorial(t.case.arguments["k"]) // 10**12 + 1
            )
        ),
    )


def _cycles(n: int, k: int) -> int:
    return int(n == k) if 0 in (n, k) or k >= n else _cycles(n - 1, k - 1) + (n - 1) * _cycles(n - 1, k)


def _wraps(trial: Trial) -> bool:
    return (
        abs(trial.reply.answer) < 2**64
        and (trial.reply.answer - partition_count(**trial.case.arguments)) % 2**64 == 0
    )


def _largest_term(trial: Trial) -> int:
    n, k = trial.case.size, trial.case.arguments["k"]
    return max(math.comb(k, i) * i**n for i in range(k + 1))


BY_OPERATION: dict[str, Callable[[Evidence], Rivals]] = {
    "shortest_paths": _paths,
    "subdominant": _paths,
    "spanning_tree": _spanning_tree,
    "cophenetic": _cophenetic,
    "cut": _cut,
    "centroids": _centroids,
    "inertia": _inertia,
    "assign": _assign,
    "leader": _leader,
    "strong_forms": _strong_forms,
    "partition_count": _count,
}
