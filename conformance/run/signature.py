"""What an engine's function names, and so which cases it gets and in what form."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...spec.core.conventions import suggestion
from ..cases import Case
from ..operations import OPTIONS, Operation
from ..protocol.connection import Request

ALTERNATIVES = (("points", "dissimilarity"), ("centers", "k"))


class Call(NamedTuple):
    request: Request  # what the engine is sent
    arguments: dict[str, Any]  # what its answer is judged against


@dataclass(frozen=True)
class Signature:
    operation: Operation
    named: frozenset[str]
    required: frozenset[str] = frozenset()

    @property
    def problem(self) -> str | None:
        """Why the function cannot be called, if it cannot."""
        name, offered = self.operation.name, self.operation.arguments
        if unknown := sorted(self.required - set(offered)):
            hint = suggestion(unknown[0], offered)
            return f"{name} requires {unknown[0]!r}, which is not one of its arguments: {hint}"
        for argument in offered:
            choices = next(
                (pair for pair in ALTERNATIVES if argument in pair and {*pair} <= {*offered}), (argument,)
            )
            if argument not in OPTIONS and not self.named.intersection(choices):
                return f"{name} must name the argument {' or '.join(map(repr, choices))}"
        return None

    def pose(self, case: Case) -> Call | None:
        """The case as this function takes it, or None if it has not opted in to such cases."""
        judged = dict(case.arguments)
        if "points" in judged and "dissimilarity" in self.named & {*self.operation.arguments} and case.space:
            wants_table = case.as_table or "dissimilarity" in self.required or "points" not in self.named
            if wants_table and "points" not in self.required:
                del judged["points"]
                judged.pop("metric", None)
                judged["dissimilarity"] = case.space.table
        if judged.keys() - self.named - {"seed"}:
            return None
        if "weights" in self.required:
            judged.setdefault("weights", np.full(case.size, 1 / case.size))
        sent = {name: value for name, value in judged.items() if name in self.named}
        if "metric" in self.named and ("points" in sent or "metric" in self.required):
            sent.setdefault("metric", "euclidean")  # the function's own default may be another
        if "seed" in self.named:
            sent.setdefault("seed", 0)
        if "k" in self.required and "centers" in sent:
            sent["k"] = len(sent["centers"])
        if "dissimilarity" in self.required and case.space:
            sent.setdefault("dissimilarity", case.space.table)
        sent = {name: sent[name] for name in self.operation.arguments if name in sent}
        if self.required - sent.keys():
            return None
        return Call(Request(self.operation.name, sent, judged.get("seed", 0)), judged)
