"""A table of merges and its data, to be judged under one linkage or another."""

from dataclasses import dataclass, replace

import numpy as np

from ...spec import InputError, Verdict, check_linkage
from ...spec.core.arrays import Floats
from ...spec.core.space import Space
from ...spec.core.wording import Group, Sentence
from ...spec.linkage import CLOSEST_PAIR, PRECISION
from ...spec.methods import METHODS, method_for
from ...spec.tree import read_tree
from ..datafiles import Data, Merges

MANY = 10  # heights, from which a program is assumed to have printed them
BRANCH = 1000  # objects, in the class on which a large tree is tried first


@dataclass(frozen=True)
class Question:
    data: Data
    merges: Merges
    metric: str
    decimals: int | None  # to which the user says that the heights are rounded
    is_float32: bool

    def answer(self, method: str) -> Verdict:
        verdict = self._check(method, self.data)
        if verdict.clause is PRECISION and (narrow := _as_float32(self.data.points)) is not None:
            return self._check(method, replace(self.data, points=narrow)) or verdict
        return verdict

    def quick_answer(self, method: str) -> Verdict:
        """A valid tree is valid on each of its classes, so a small one may refute it, at some step."""
        data, table = self.data, self.merges.table
        if data.n <= 2 * BRANCH or data.points is None or data.weights is not None:
            return self.answer(method)
        tree = read_tree(table)
        top = int(np.argmax(tree.sizes * (tree.sizes <= BRANCH)))
        offsets = tree.starts - tree.starts[top]
        nodes = np.flatnonzero((offsets >= 0) & (offsets + tree.sizes <= tree.sizes[top]))
        objects, rows = nodes[nodes < data.n], nodes[nodes >= data.n] - data.n
        branch = np.column_stack([np.searchsorted(nodes, tree.children[rows]), table[rows, 2:]])
        alone = replace(self, merges=replace(self.merges, table=branch, printing=None))
        verdict = alone._check(method, replace(data, points=data.points[objects]))
        if verdict.clause is not CLOSEST_PAIR or verdict.witness is None:
            return self.answer(method)
        facts = verdict.witness.facts
        whole = {name: Group(objects[list(facts[name])]) for name in "abcd"}
        whole_step = {"step": int(rows[facts["step"] - 1]) + 1}
        return replace(verdict, witness=Sentence(verdict.witness.template, **facts | whole | whole_step))

    def _check(self, method: str, data: Data) -> Verdict:
        return check_linkage(
            self.merges.table,
            method,
            **data.objects,
            weights=data.weights,
            metric=self.metric,
            rounding=self.rounding,
            conventions={"precision": "float32"} if self.is_float32 else None,
        )

    @property
    def rounding(self) -> Floats | float:
        """Short numbers are exact: on 0, 1, 3, single linkage's 2 is no rounding of the average's 2.5."""
        printing, heights = self.merges.printing, self.merges.table[:, 2]
        if printing is None:
            return np.inf
        if self.decimals is not None:
            return 0.5 * 10.0**-self.decimals
        are_many = len(heights) >= MANY
        if printing.decimals <= 0:
            is_rounded = np.median(heights) >= (10 if are_many else 1000)
        else:
            is_rounded = printing.digits >= (1 if are_many else 2)
        return printing.rounding if is_rounded else 0.0

    def methods(self) -> list[str]:
        """Those that are defined on this data."""
        space = Space(**self.data.objects, metric=self.metric, weights=self.data.weights)
        return [name for name in METHODS if _is_defined(name, space)]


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
