"""How a student's function or class is called: with each argument in its form, or through an adapter."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from .....spec.core.fields import LABELS, field
from .mishaps import ADAPTER

Question = dict[str, Any]  # as `sandbox.program` tells it
DICT_OF = "dict of "


def _dataframe(array: Any) -> Any:
    import pandas

    return pandas.DataFrame(array) if array.ndim == 2 else pandas.Series(array)


def _groups(labels: Any) -> list[list[int]]:
    return [np.flatnonzero(labels == label).tolist() for label in range(labels.max() + 1)]


FORMS: dict[str, Callable[[Any], Any]] = {
    "array": lambda array: array,
    "lists": lambda array: array.tolist(),
    "tuples": lambda array: list(map(tuple, array.tolist())) if array.ndim == 2 else tuple(array.tolist()),
    "dataframe": _dataframe,
    "members": lambda labels: dict(enumerate(_groups(labels))),
    "groups": _groups,
    "sets": lambda labels: list(map(set, _groups(labels))),
}


def in_form(
    value: Any, form: str | None, is_several: bool, forms: dict[str, Callable[[Any], Any]] = FORMS
) -> Any:
    """`is_several` says that the value is a list of tables, each of which takes the form."""
    if form is None:
        return value
    if not is_several:
        return forms[form](np.array(value))
    tables = [forms[form.removeprefix(DICT_OF)](np.array(table)) for table in value]
    return dict(enumerate(tables)) if form.startswith(DICT_OF) else tables


def call(function: Callable[..., Any], question: Question, arguments: dict[str, Any]) -> dict[str, Any]:
    """What each of the request's calls returned and, for a class, which arguments went to `fit`."""
    returned, to_fit = [], None
    for sent in arguments["calls"]:
        given = [in_form(each["value"], each["form"], each["is_several"]) for each in sent]
        if question["adapter"]:
            returned.append(_adapter(*question["adapter"])(function, *given))
        elif inspect.isclass(function) and hasattr(function, "fit"):
            to_fit = _for_fit(function, [each["is_data"] for each in sent])
            returned.append(_fitted(function, given, to_fit))
        else:
            returned.append(function(*given))
    return {"returned": returned, "to_fit": to_fit}


def _for_fit(model: Any, are_data: list[bool]) -> list[int]:
    """The places of the arguments of `fit`: the data, unless the two signatures ask for another split."""
    places = range(len(are_data))
    splits = [
        [at for at in places if are_data[at]],
        *(list(places[cut:]) for cut in range(len(places), -1, -1)),
    ]
    fitting = (
        each for each in splits if _takes(model.fit, len(each) + 1) and _takes(model, len(places) - len(each))
    )
    return next(fitting, splits[0])


def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _fitted(model: Any, given: list[Any], to_fit: list[int]) -> Any:
    """What `fit` returns, or else the object. One that keeps no labels is asked about the data."""
    data = [given[at] for at in to_fit]
    fitted = model(*(each for at, each in enumerate(given) if at not in to_fit))
    returned = fitted.fit(*data)
    if returned is not None and returned is not fitted:
        return returned
    if not data or field(fitted, *LABELS) is not None:
        return fitted
    if hasattr(fitted, "predict"):
        fitted.predicted = fitted.predict(data[0])
        return fitted
    return fitted.transform(data[0]) if hasattr(fitted, "transform") else fitted


@cache
def _adapter(source: str, name: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {}
    exec(compile(source, ADAPTER, "exec"), namespace)
    return namespace[name]
