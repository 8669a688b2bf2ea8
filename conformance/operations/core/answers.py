"""The shapes of answers. Each reads an answer once, so that nothing else has to index a raw one."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ....spec.core.answers import read_assigned, read_centers, read_numbers, read_partition, read_table
from ....spec.core.arrays import Floats, Integers
from ....spec.core.edges import read_spanning_tree
from ....spec.tree import read_tree
from ...cases import Case
from . import r_forms


@dataclass(frozen=True)
class AnswerShape:
    description: str  # for `clusterspec list` and the manual

    is_quadratic: ClassVar[bool] = False  # in the number of points

    def read(self, answer: Any, case: Case) -> Any:
        """The answer in its documented form, whichever it came in. Raises `Malformed`."""
        raise NotImplementedError

    def from_r(self, answer: Any, case: Case) -> Any:
        """What a function in R returned, in a form for `read`. R counts from 1."""
        return r_forms.unnamed(answer)

    def reals(self, answer: Any) -> Floats:
        """The real numbers in an answer that has been read. They show the engine's precision."""
        return np.empty(0)

    def choices(self, answer: Any) -> Hashable:
        """What a valid answer was free to decide. Names of clusters and scales are no decision."""
        return None

    def drawn(self, answer: Any) -> dict[str, Any]:
        """What a picture shows of it: its `labels`, `centers`, `merges` or `edges`."""
        return {}


class Numbers(AnswerShape):
    """An array of real numbers, or just one."""

    def shape(self, case: Case) -> tuple[int, ...]:
        return ()

    def read(self, answer: Any, case: Case) -> Any:
        return read_numbers(answer, *self.shape(case))[()]  # a lone number comes out of its array

    def from_r(self, answer: Any, case: Case) -> Any:
        numbers = r_forms.unnamed(answer)
        return r_forms.dropped(numbers) if len(self.shape(case)) < 2 else numbers

    def reals(self, answer: Any) -> Floats:
        return np.ravel(answer)


class Table(Numbers):
    is_quadratic = True

    def shape(self, case: Case) -> tuple[int, ...]:
        return case.size, case.size

    def read(self, answer: Any, case: Case) -> Floats:
        return read_table(answer, case.size)


class Centers(Numbers):
    def read(self, answer: Any, case: Case) -> Floats:
        return read_centers(answer, case.cluster_count, case.arguments["points"].shape[1])

    def from_r(self, answer: Any, case: Case) -> Any:
        return r_forms.rows(r_forms.unnamed(answer, r_forms.CENTERS), case.arguments["points"].shape[1])

    def drawn(self, answer: Floats) -> dict[str, Any]:
        return {"centers": answer}


class Partition(AnswerShape):
    """Labels of any kind, which only say which points are together."""

    def read(self, answer: Any, case: Case) -> Integers:
        return read_partition(answer, case.size, case.arguments.get("points"))

    def from_r(self, answer: Any, case: Case) -> Any:
        return r_forms.labels(answer, case.size)

    def choices(self, answer: Integers) -> Hashable:
        return read_partition(answer, None).tobytes()

    def drawn(self, answer: Integers) -> dict[str, Any]:
        return {"labels": read_partition(answer, None)}


class Indices(Partition):
    """Labels whose values count, as each is the index of a center."""

    def read(self, answer: Any, case: Case) -> Integers:
        return read_assigned(answer, case.size, case.arguments.get("points"))


class Merges(AnswerShape):
    def read(self, answer: Any, case: Case) -> Floats:
        tree = read_tree(answer, case.size)
        return np.column_stack([tree.children, tree.heights, tree.sizes[tree.n :]]).astype(float)

    def from_r(self, answer: Any, case: Case) -> Any:
        return r_forms.merges(answer, case.size)

    def reals(self, answer: Floats) -> Floats:
        return answer[:, 2]

    def choices(self, answer: Floats) -> Hashable:
        return np.sort(answer[:, :2]).tobytes()

    def drawn(self, answer: Floats) -> dict[str, Any]:
        return {"merges": answer}


class Edges(AnswerShape):
    def read(self, answer: Any, case: Case) -> Any:
        assert case.space
        ends, lengths = read_spanning_tree(answer, case.space)
        return ends if lengths is None else np.column_stack([ends, lengths])

    def from_r(self, answer: Any, case: Case) -> Any:
        return [[*r_forms.from_one(row[:2]), *row[2:]] for row in r_forms.rows(answer, 2)]

    def reals(self, answer: Any) -> Floats:
        return answer[:, 2:].ravel()

    def choices(self, answer: Any) -> Hashable:
        return frozenset(map(frozenset, answer[:, :2].tolist()))

    def drawn(self, answer: Any) -> dict[str, Any]:
        return {"edges": answer[:, :2].astype(int)}


NUMBER = Numbers("a number")
TABLE = Table("an n×n table")
CENTERS = Centers("a k×d table, whose row j is cluster j")
PARTITION = Partition("a label for each point")
INDICES = Indices("the index of a center for each point")
MERGES = Merges("n−1 rows (a, b, height, size), where row i makes cluster n+i")
EDGES = Edges("n−1 edges (i, j) or (i, j, length)")
