"""The claim that some merges are a linkage of some data, to be judged under one method or another."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...spec import InputError, Verdict, check_linkage
from ...spec.core.arrays import Floats, Integers
from ...spec.core.space import Space
from ...spec.core.stage import Stage
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Group, Sentence
from ...spec.linkage import CLOSEST_PAIR, HEIGHT, PRECISION
from ...spec.methods import METHODS, method_for
from ...spec.tree import read_tree
from ..datafiles import Data, Heights, Merges, no_heights

BRANCH = 1000  # points, in the cluster on which a large dendrogram is tried first


class Judgement(NamedTuple):
    verdict: Verdict
    merges: Merges  # as they were judged: in order, and with heights that are dissimilarities
    conversion: Sentence | None = None  # of the file's heights

    @property
    def steps_passed(self) -> float:
        witness = self.verdict.witness
        return np.inf if witness is None else (witness.step or 1) - 1


@dataclass(frozen=True)
class LinkageClaim:
    data: Data
    merges: Merges
    metric: str
    is_float32: bool

    @cached_property
    def space(self) -> Space:
        return Space(**self.data.objects, metric=self.metric, weights=self.data.weights)

    def methods(self) -> list[str]:
        """Those that are defined on this data."""
        return [name for name in METHODS if _is_defined(name, self.space)]

    def with_heights(self, heights: Heights) -> "LinkageClaim":
        return replace(self, merges=replace(self.merges, heights=heights))

    def ordered(self, method: str) -> Merges:
        return self.merges if self.merges.is_ordered else self.merges.in_order(self._closest_first(method))

    def judge(self, method: str) -> Judgement:
        """If only the heights fail, they may be written in another way. Keep the way that holds longest."""
        merges = self.ordered(method)
        best = Judgement(self._verdict(merges, method), merges)
        for conversion, heights in self._other_heights(merges):
            if best.verdict.clause is HEIGHT:
                converted = replace(merges, heights=heights)
                other = Judgement(self._verdict(converted, method), converted, conversion)
                best = max(best, other, key=lambda judgement: judgement.steps_passed)
        return best

    def judge_quickly(self, method: str) -> Judgement:
        """A valid dendrogram is valid on each of its clusters, so a small one may refute it, at some step."""
        data = self.data
        if (
            data.n <= 2 * BRANCH
            or data.points is None
            or data.weights is not None
            or not self.merges.is_ordered
        ):
            return self.judge(method)
        tree = read_tree(self.merges.table)
        top = int(np.argmax(tree.sizes * (tree.sizes <= BRANCH)))
        offsets = tree.starts - tree.starts[top]
        nodes = np.flatnonzero((offsets >= 0) & (offsets + tree.sizes <= tree.sizes[top]))
        points, rows = nodes[nodes < data.n], nodes[nodes >= data.n] - data.n
        branch = replace(
            self.merges, children=np.searchsorted(nodes, tree.children[rows]), heights=no_heights(len(rows))
        )
        verdict = self._check(branch, method, data.points[points])
        witness = verdict.witness
        if verdict.clause is not CLOSEST_PAIR or not (
            witness and witness.step and witness.wrong and witness.better
        ):
            return self.judge(method)
        wrong, better = (
            tuple(Group(points[list(side)]) for side in pair) for pair in (witness.wrong, witness.better)
        )
        whole = witness.but(step=int(rows[witness.step - 1]) + 1, wrong=wrong, better=better)
        return Judgement(replace(verdict, witness=whole), self.merges)

    def _other_heights(self, merges: Merges) -> Iterator[tuple[Sentence, Heights]]:
        heights, full = merges.heights, self.data.full_similarity
        if not merges.has_sizes:  # in SciPy's table, a height is the whole distance
            doubled = heights._replace(values=2 * heights.values, rounding=2 * heights.rounding)
            yield Sentence("with depths of half the distance"), doubled
        if full is not None:
            yield Sentence("with similarities for heights"), heights._replace(values=full - heights.values)

    def _closest_first(self, method: str) -> Integers:
        """The order in which the method would make these merges. No order changes their dissimilarities."""
        n, children = self.space.n, self.merges.children.tolist()
        stage, slots, lengths = Stage(self.space, method_for(method, self.space), FLOAT64), list(range(n)), []
        for a, b in children:
            lengths.append(stage.table[slots[a], slots[b]])
            stage.merge(slots[a], slots[b])
            slots.append(slots[a])
        parents = {child: row for row, pair in enumerate(children) for child in pair}
        awaited = [sum(child >= n for child in pair) for pair in children]
        ready, order = sorted((lengths[row], row) for row in range(n - 1) if not awaited[row]), []
        while ready:
            order.append(heapq.heappop(ready)[1])
            if (parent := parents.get(n + order[-1])) is not None:
                awaited[parent] -= 1
                if not awaited[parent]:
                    heapq.heappush(ready, (lengths[parent], parent))
        return np.array(order)

    def _verdict(self, merges: Merges, method: str) -> Verdict:
        verdict = self._check(merges, method, self.data.points)
        if verdict.clause is PRECISION and (narrow := _as_float32(self.data.points)) is not None:
            return self._check(merges, method, narrow) or verdict
        return verdict

    def _check(self, merges: Merges, method: str, points: Floats | None) -> Verdict:
        return check_linkage(
            merges.table,
            method,
            points,
            self.data.dissimilarity,
            self.data.weights,
            self.metric,
            rounding=merges.heights.rounding,
            conventions={"precision": "float32"} if self.is_float32 else None,
        )


def _is_defined(method: str, space: Space) -> bool:
    try:
        return bool(method_for(method, space))
    except InputError:
        return False


def _as_float32(points: Floats | None) -> Floats | None:
    """The float32 numbers of which these are the shortest spelling, if they are: the program saw those."""
    if points is None or np.abs(points).max() > np.finfo(np.float32).max:
        return None
    narrow = points.astype(np.float32)
    return narrow.astype(float) if (narrow.astype(str).astype(float) == points).all() else None
