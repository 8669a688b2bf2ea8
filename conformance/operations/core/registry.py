"""Finding the operations. The built-in ones arrive through the same hook as a plugin's."""

import pkgutil
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from ....spec import CLAUSES, Clause, InputError
from ....spec.core.errors import suggestion
from ....spec.core.plugins import Offers, gather, hookimpl
from .operation import Operation
from .validation import validated

# Reports follow the course. Whatever is not named here comes after, by name.
COURSE = """
    distances shortest_paths spanning_tree subdominant class_dissimilarity closest_classes linkage
    linkage_labels cophenetic cut cut_at_height centroids assign inertia kmeans
    leader strong_forms partition_count
""".split()  # noqa: SIM905


class BuiltIn:
    @hookimpl
    def clusterspec_operations(self) -> list[Operation]:
        """The OPERATION of each module beside `core`."""
        home = import_module("..", __package__)
        modules = [
            import_module(f".{each.name}", home.__name__) for each in pkgutil.iter_modules(home.__path__)
        ]
        found = [module.OPERATION for module in modules if hasattr(module, "OPERATION")]
        return sorted(found, key=lambda each: COURSE.index(each.name) if each.name in COURSE else len(COURSE))


@cache
def discover() -> Offers[Operation]:
    def by_name(offered: Iterable[Operation]) -> dict[str, Operation]:
        return {operation.name: operation for operation in map(validated, offered)}

    return gather("clusterspec_operations", BuiltIn(), by_name)


def operations() -> dict[str, Operation]:
    return discover().by_name


def operation_named(name: str) -> Operation:
    if name not in operations():
        hints = [str(suggestion(name, operations())), *discover().problems]
        raise InputError(f"unknown operation {name!r}: {'; '.join(hints)}")
    return operations()[name]


def all_clauses() -> dict[str, Clause]:
    """The spec's, then those of the plugins."""
    return CLAUSES | {clause.id: clause for each in operations().values() for clause in each.clauses}
