"""What an engine's function names, and so which cases it gets and in what form."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ...spec.core.errors import suggestion
from ...spec.core.metric import metric_named
from ..cases import Case
from ..operations import Operation
from ..protocol.connection import Request


class Call(NamedTuple):
    request: Request  # what the engine is sent
    arguments: dict[str, Any]  # what its answer is judged against


@dataclass(frozen=True)
class Signature:
    operation: Operation
    named: frozenset[str]
    required: frozenset[str] = frozenset()
    metrics: tuple[str, ...] | None = None  # that it takes, as it spells them; None stands for any

    @property
    def takes_tables(self) -> bool:
        return "dissimilarity" in self.named and "dissimilarity" in self.operation.names

    @property
    def takes_only_tables(self) -> bool:
        return self.takes_tables and ("dissimilarity" in self.required or "points" not in self.named)

    @property
    def problem(self) -> str | None:
        """Why the function cannot be called, if it cannot."""
        name, offered = self.operation.name, self.operation.names
        if unknown := sorted(self.required - set(offered)):
            hint = suggestion(unknown[0], offered)
            return f"{name} requires {unknown[0]!r}, which is not one of its arguments: {hint}"
        for argument in self.operation.arguments:
            names = self.operation.alternatives(argument)
            if not argument.is_optional and not self.named.intersection(names):
                return f"{name} must name the argument {' or '.join(map(repr, names))}"
        return None

    def pose(self, case: Case) -> Call | None:
        """The case as this function takes it, or None if it has not opted in to such cases."""
        if self._wants_a_table(case) and case.space:
            case = case.having(points=None, metric=None, dissimilarity=case.space.table)
        if any(each.name not in self.named and each.changes_the_answer for each, _ in case.given()):
            return None
        sent = self._arguments(case)
        if "metric" in sent and "points" in sent and self.metrics is not None:
            spellings = [name for name in self.metrics if metric_named(name) is metric_named(sent["metric"])]
            if not spellings:
                return None
            sent["metric"] = spellings[0]
        if self.required - sent.keys():
            return None
        judged = case.arguments | ({"weights": sent["weights"]} if "weights" in sent else {})
        return Call(Request(self.operation.name, sent, case.arguments.get("seed", 0)), judged)

    def _arguments(self, case: Case) -> dict[str, Any]:
        """Those that it names: the case's own, or else what the case implies."""
        sent = {}
        for argument in self.operation.arguments:
            if argument.name in self.named:
                value = case.arguments.get(argument.name)
                value = argument.implied(case, argument.name in self.required) if value is None else value
                if value is not None:
                    sent[argument.name] = value
        return sent

    def _wants_a_table(self, case: Case) -> bool:
        if not self.takes_tables or "points" not in case.arguments or "points" in self.required:
            return False
        return case.as_table or self.takes_only_tables
