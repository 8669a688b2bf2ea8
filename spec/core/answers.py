"""Reading an answer. Whatever cannot be read fails the operation's `well-formed` clause."""

import functools
import numbers
import reprlib
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

from .arrays import Floats, Integers, first
from .errors import InputError
from .fields import CENTERS, field_or_whole
from .malformed import Malformed
from .members import as_labels, by_index
from .tables import condensed_side, square_table
from .verdict import INTERFACE, Clause, Verdict
from .wording import Sentence

P = ParamSpec("P")
T = TypeVar("T")

LOADS = Clause(
    "engine.loads", "The engine starts, and what it declares is valid.", "chargement du programme", INTERFACE
)
PARAMETERS = Clause(
    "estimator.parameters",
    "An estimator is judged only if the clauses describe the effect of each of its parameters.",
    "paramètres de l'estimateur",
    INTERFACE,
)


def form_clause(operation: str, statement: str) -> Clause:
    return Clause(f"{operation}.well-formed", statement, "forme de la réponse", INTERFACE, is_form=True)


def requires(form: Clause) -> Callable[[Callable[P, Verdict]], Callable[P, Verdict]]:
    """Make a check fail `form`, instead of raising, when it cannot read the answer."""

    def decorate(check: Callable[P, Verdict]) -> Callable[P, Verdict]:
        @functools.wraps(check)
        def checked(*args: P.args, **kwargs: P.kwargs) -> Verdict:
            try:
                with np.errstate(over="ignore", invalid="ignore"):  # a wrong answer may be enormous
                    return Verdict.of([form.holds(), check(*args, **kwargs)])
            except Malformed as malformed:
                return malformed.verdict(form)

        return checked

    return decorate


def given(name: str, read: Callable[..., T], *args: Any) -> T:
    """Read an input with an answer's reader: if it is malformed, the question is at fault."""
    try:
        return read(*args)
    except Malformed as malformed:
        raise InputError(f"{name}: {malformed.witness}") from None


def read_parts(answer: Any, form: str, *counts: int) -> list[Any]:
    """The parts of an answer such as (medoids, labels). `counts` says how many there may be."""
    parts = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not isinstance(parts, list | tuple) or len(parts) not in counts:
        raise Malformed("{answer} is not {form}", answer=reprlib.repr(answer), form=form)
    return list(parts)


def read_numbers(answer: Any, *shape: int | None, free: Any = False) -> Floats:
    """Finite real numbers of the given shape, in which None stands for any length.

    Where the mask `free` is true, an entry may also be infinite, NaN or missing.
    """
    kinds = numbers.Real if free is False else (numbers.Real, type(None))
    try:
        array = np.asarray(answer)
        if array.dtype.kind == "O" and all(isinstance(x, kinds) for x in array.flat):
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        array = np.asarray(None)
    if answer is None and free is False:
        raise Malformed("there is nothing where numbers should be")
    if array.dtype.kind not in "iuf":
        raise Malformed("{answer} is not made of numbers in rows of one length", answer=reprlib.repr(answer))
    if array.shape == (0,) and shape[:1] == (0,):
        array = array.reshape([length or 0 for length in shape])
    if None not in shape and array.shape == (*shape, 1):  # each number comes in a list of one
        array = array[..., 0]
    if array.ndim != len(shape) or any(b not in (None, a) for a, b in zip(array.shape, shape, strict=True)):
        raise Malformed(
            "the shape is {got}, but it should be {required}", got=_shape(array.shape), required=_shape(shape)
        )
    array = array.astype(float, copy=False)
    if (at := first(~(np.isfinite(array) | free))) is not None:
        if not at:
            raise Malformed("the number is {value}", value=array[at])
        raise Malformed("entry {at} is {value}", at=list(at), value=array[at])
    return array


def is_flat(answer: Any) -> bool:
    try:
        return np.ndim(answer) == 1
    except (TypeError, ValueError):  # rows of unequal shapes
        return False


def read_table(answer: Any, n: int | None = None) -> Floats:
    """A square table, or a condensed one."""
    if is_flat(answer):
        table = read_numbers(answer, None)
        table = table if condensed_side(len(table)) is None else square_table(table)
    else:
        table = read_numbers(answer, n, n)
    if n is not None:
        return read_numbers(table, n, n)
    if not table.size or table.shape != (len(table), len(table)):
        raise Malformed(
            "the shape is {got}, but it should be {required}", got=_shape(table.shape), required="n×n"
        )
    return table


def read_centers(answer: Any, k: int | None, columns: int) -> Floats:
    """One center a row, or {index: center}. On a line, a flat list will do."""
    answer = by_index(field_or_whole(answer, *CENTERS))
    try:
        return read_numbers(answer, k, columns)
    except Malformed:
        if columns > 1 or not is_flat(answer):
            raise
        return read_numbers(answer, k)[:, None]


def read_indices(answer: Any, *shape: int | None) -> Integers:
    array = read_numbers(answer, *shape)
    if at := first((array != np.rint(array)) | (np.abs(array) > 2**53)):
        raise Malformed("entry {at} is {value}, which is not an index", at=list(at), value=array[at])
    return array.astype(np.intp)


def read_assigned(answer: Any, n: int, points: Floats | None = None) -> Integers:
    """The index of each point's center, from any form of a partition."""
    return read_indices(as_labels(answer, n, points, are_indices=True), n)


def read_partition(answer: Any, n: int | None, points: Floats | None = None) -> Integers:
    """Any form of a partition, as labels renumbered 0, 1, 2… in order of first appearance."""
    answer = as_labels(answer, n, points)
    labels = answer.tolist() if hasattr(answer, "tolist") else answer
    are_whole = isinstance(answer, np.ndarray) and answer.ndim == 1 and answer.dtype.kind in "iu"
    if not (are_whole or (isinstance(labels, list | tuple | range) and all(map(_is_label, labels)))):
        raise Malformed("{answer} is not a list of labels", answer=reprlib.repr(labels))
    if n not in (None, len(labels)):
        raise Malformed("there are {count} labels for {n} points", count=len(labels), n=n)
    numbering: dict[Any, int] = {}
    return np.array([numbering.setdefault(label, len(numbering)) for label in labels], dtype=np.intp)


def _is_label(label: Any) -> bool:
    if isinstance(label, str | int | np.integer):
        return True
    return isinstance(label, float | np.floating) and bool(np.isfinite(label))


def _shape(shape: tuple[int | None, ...]) -> Sentence | str:
    return "×".join("k" if length is None else str(length) for length in shape) or Sentence("a single number")
