"""The tables and phrases of a report, which every format shares."""

import reprlib
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from .record import BROKEN, Comparison, Counterexample, Record, Result, Status

MARKS = {"pass": "✓", "fail": "✗", "error": "!", "undecided": "?", "unsupported": "–"}
MOST_NUMBERS = 100  # that anybody would read in an input or an answer


class Table(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]


def matrix(record: Record) -> dict[tuple[str, str], list[Result | None]]:
    """For each operation and clause, the result of each engine. Operations that none has are left out."""
    cells = {(r.operation, r.clause, r.engine): r for r in record.results}
    present = {result.operation for result in record.results if result.status != "unsupported"}
    return {
        (operation, clause): [cells.get((operation, clause, name)) for name in record.names]
        for operation, clause, _ in cells
        if operation in present
    }


def operations(record: Record) -> dict[str, list[list[Result]]]:
    """For each operation, the results of each engine."""
    rows: dict[str, list[list[Result]]] = defaultdict(lambda: [[] for _ in record.names])
    for (operation, _), results in matrix(record).items():
        for own, result in zip(rows[operation], results, strict=True):
            own += [result] if result else []
    return rows


def status_of(results: list[Result]) -> Status:
    statuses = {result.status for result in results}
    in_order: tuple[Status, ...] = ("fail", "error", "pass", "undecided")
    for status in in_order:
        if status in statuses:
            return status
    return "unsupported"


def operation_cell(results: list[Result]) -> str:
    status, counts = status_of(results), Counter(result.status for result in results)
    if status in BROKEN:
        broken = counts["fail"] + counts["error"]
        return f"{MARKS[status]} {broken} of {broken + counts['pass']} fail"
    if status == "pass":
        undecided = f", {counts['undecided']} undecided" if counts["undecided"] else ""
        return f"{MARKS[status]} {counts['pass']} pass{undecided}"
    return f"{MARKS[status]} {status}"


def causes(failures: list[Result]) -> list[list[Result]]:
    """One mistake often breaks several clauses, or several operations, of an engine."""
    groups: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in failures:
        groups[result.engine, result.diagnosis or result.operation].append(result)
    return list(groups.values())


def title(result: Result) -> str:
    methods = ", ".join(method for method, status in result.methods.items() if status in BROKEN)
    return f"{result.engine}: {result.clause}" + (f" ({methods})" if methods else "")


def snippet(example: Counterexample) -> str:
    """The program that shows the failure, unless its input is too long to read."""
    is_short = sum(map(_count, example.arguments.values())) <= MOST_NUMBERS
    return example.snippet if is_short else ""


def cell(result: Result | None) -> str:
    if result is None or result.status == "unsupported":
        return f"{MARKS['unsupported']} unsupported"
    count = f"{result.failures}/{result.cases}" if result.failures else result.cases or ""
    undecided = f", {result.undecided} undecided" if result.undecided and result.status == "pass" else ""
    return f"{MARKS[result.status]} {result.status} {count}".rstrip() + undecided


def verdict(record: Record, engine: str | None = None) -> str:
    counts = record.counts(engine)
    broken = counts["fail"] + counts["error"]
    if broken:
        return f"{broken} of {broken + counts['pass']} clauses fail"
    if not counts["pass"]:
        return "nothing was checked"
    undecided = f", {counts['undecided']} undecided" if counts["undecided"] else ""
    declared = (each for own in record.engines if own.name == engine for each in own.conventions)
    limits = sorted({int(each.value) for each in declared if each.name == "max_size"})
    held = f"{counts['pass']} clause{'s hold' if counts['pass'] > 1 else ' holds'}"
    return held + (f" up to {' or '.join(map(str, limits))} points" if limits else "") + undecided


def heading(record: Record) -> str:
    return f"clusterspec {record.version}, seed {record.seed}{', thorough' * record.thorough}"


def statement(result: Result) -> str:
    return result.rule.statement if result.rule else ""


def call(example: Counterexample) -> str:
    return ", ".join(f"{name}={brief(value)}" for name, value in example.arguments.items())


def brief(value: Any) -> str:
    """Data as it would be typed, cut short if nobody would read it."""
    printer = reprlib.Repr()
    printer.maxlist = 12 if _count(value) <= MOST_NUMBERS else 3
    printer.maxlong, printer.maxstring = 80, 200
    return printer.repr(_whole(value))


def _count(value: Any, depth: int = 4) -> int:
    return sum(_count(item, depth - 1) for item in value) if isinstance(value, list) and depth else 1


def _whole(value: Any, depth: int = 4) -> Any:
    if isinstance(value, list) and depth:
        return [_whole(item, depth - 1) for item in value[:13]]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def facts(result: Result) -> list[tuple[str, str]]:
    """What a failure says, as labelled lines."""
    lines = [("requires", statement(result)), ("problem", result.message)]
    if example := result.counterexample:
        lines += [("input", call(example)), ("returned", example.returned), ("but", example.witness)]
        lines += [("read as", example.conventions)]
    lines += [("mistake", None if result.diagnosis == result.message else result.diagnosis)]
    return [(label, text) for label, text in lines if text]


def notes(record: Record) -> list[str]:
    lines = []
    for engine in record.engines:
        lines += [f"{engine.name}: {note}" for note in engine.notes]
        own = [result for result in record.results if result.engine == engine.name]
        present = dict.fromkeys(result.operation for result in own if result.status != "unsupported")
        if present and (absent := dict.fromkeys(r.operation for r in own if r.operation not in present)):
            which = ", ".join(absent) if len(absent) <= len(present) else f"all but {', '.join(present)}"
            lines.append(f"{engine.name}: unsupported operations: {which}")
        methods: dict[str, set[str]] = defaultdict(set)
        for result in own:
            methods[result.operation] |= {
                m for m, status in result.methods.items() if status != "unsupported"
            }
        for operation, taken in methods.items():
            offered = next(result.methods for result in own if result.operation == operation)
            if taken and (missing := [method for method in offered if method not in taken]):
                lines.append(f"{engine.name}: unsupported methods of {operation}: {', '.join(missing)}")
    return lines


def operations_table(record: Record) -> Table:
    rows = [[name, *map(operation_cell, engines)] for name, engines in operations(record).items()]
    return Table("Operations, and their clauses", ["operation", *record.names], rows)


def clauses_table(record: Record) -> Table:
    rows = [[clause, *map(cell, results)] for (_, clause), results in matrix(record).items()]
    return Table("Clauses, and the cases run", ["clause", *record.names], rows)


def other_tables(record: Record) -> list[Table]:
    tables = [_conventions(record), _comparison(record), _ladders(record), _engines(record)]
    return [table for table in tables if table.rows]


def _conventions(record: Record) -> Table:
    places: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    for engine in record.engines:
        for each in engine.conventions:
            key = engine.name, f"{each.name} = {each.value}", "declared" if each.declared else "inferred"
            places[key][
                " ".join(filter(None, (each.operation, each.method, "with weights" * each.weighted)))
            ] = None
    rows = [[*key, _few(list(where))] for key, where in places.items()]
    return Table("Conventions", ["engine", "convention", "how", "where"], rows)


def _few(places: list[str]) -> str:
    return ", ".join(places) if len(places) <= 2 else f"{places[0]} and {len(places) - 1} more"


def _comparison(record: Record) -> Table:
    pairs: dict[tuple[str, str], list[Comparison]] = defaultdict(list)
    for comparison in record.comparisons:
        pairs[comparison.engines].append(comparison)
    rows = [[" / ".join(engines), *agreement(parts)] for engines, parts in pairs.items()]
    return Table("Comparison, on the cases that both took", ["engines", *AGREEMENT], rows)


AGREEMENT = ["same", "different, both valid", "wrong", "time ratio"]


def agreement(parts: list[Comparison]) -> list[str]:
    same, different, wrong, first, second = (
        sum(column)
        for column in zip(*((c.same, c.different, c.wrong, *c.seconds) for c in parts), strict=True)
    )
    return [str(same), str(different), str(wrong), f"{first / second:.2f}" if second else "–"]


def comparison_by_operation(record: Record) -> Table:
    rows = [[" / ".join(each.engines), each.operation, *agreement([each])] for each in record.comparisons]
    return Table("Comparison, by operation", ["engines", "operation", *AGREEMENT], rows)


def _ladders(record: Record) -> Table:
    rows = [
        [
            ladder.engine,
            " ".join(filter(None, (ladder.operation, ladder.method))),
            *((f"{ladder.rungs[-1][0]:,}", f"{ladder.rungs[-1][1]:.3g}") if ladder.rungs else "––"),
            "–" if ladder.exponent is None else f"n^{ladder.exponent:.1f}",
            ladder.stopped,
            ", ".join(f"{shape} {n:,}" for shape, (n, _) in ladder.shapes.items()),
        ]
        for ladder in record.ladders
    ]
    headers = ["engine", "job", "largest n", "seconds", "growth", "stopped by", "other shapes hold up to"]
    return Table("Large inputs", headers, rows)


def _engines(record: Record) -> Table:
    rows = [
        [engine.name, verdict(record, engine.name), ", ".join(map(" ".join, engine.versions.items()))]
        for engine in record.engines
    ]
    return Table("Verdicts", ["engine", "verdict", "versions"], rows)
