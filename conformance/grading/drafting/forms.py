"""The forms in which a solution may take its arguments and give its answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any

from ...cases.argument import Argument
from ...operations import Operation
from ..labs.calls import IGNORED, WHOLE

Style = tuple[str, str]  # the form of the largest table, and that of the other arrays

ARRAYS: list[Style] = [("array", "array")]
FRAMES: list[Style] = [("dataframe", "dataframe"), ("dataframe", "array")]
LISTS: list[Style] = [("tuples", "tuples"), ("lists", "lists")]
# To build a data frame is not to take one.
TAKES_FRAMES = r"\.iloc\b|\.iter(rows|tuples)\b|[(,] ?df\w*[,)]|(?i:\bdata[. ]?frames?\b)[^(]"
MOST_PARTS = 5


def styles_of(code: str) -> list[Style]:
    """A function may work in several. The students' will need the one that the lab is written in."""
    if re.search(TAKES_FRAMES, code):
        return [*FRAMES, *ARRAYS, *LISTS]
    if re.search(r"\b(numpy|pandas)\b|<-", code):
        return [*ARRAYS, *FRAMES, *LISTS]
    return [*(LISTS if re.search(r"(?i)tuple|return \(.*,", code) else LISTS[::-1]), *ARRAYS, *FRAMES]


def uses_dicts(code: str) -> bool:
    """A function that only indexes its clusters takes a list of them as well as a dict."""
    return bool(re.search(r"\.(items|keys|values|setdefault)\(|dict\(|= ?\{\}", code))


def given_in(style: Style, arguments: Sequence[Argument], dicts_first: bool) -> Iterator[dict[str, str]]:
    """A question's `given`, for each way to write these arguments in this style."""
    names = [argument.name for argument in arguments]
    main = "points" if "points" in names else next((each.name for each in arguments if each.forms), None)
    options = [_forms(each, style[each.name != main]) for each in arguments]
    for forms in sorted(product(*options), key=lambda forms: any(map(_is_a_dict, forms)) != dicts_first):
        chosen = zip(arguments, forms, strict=True)
        yield {each.name: form for each, form in chosen if form and form != each.forms[0]}


def _is_a_dict(form: str | None) -> bool:
    return form == "members" or str(form).startswith("dict of ")


def _forms(argument: Argument, wanted: str) -> list[str | None]:
    """The nearest to the form that is wanted, then those that are of no style, such as {label: indices}."""
    if argument.dtype is None:
        return [*argument.forms] or [None]
    fallback = "lists" if wanted == "tuples" else argument.forms[0]
    nearest = wanted if wanted in argument.forms else fallback
    of_a_style = {form for style in (*ARRAYS, *FRAMES, *LISTS) for form in style}
    others = [form for form in argument.forms if form.split()[-1] not in of_a_style - {nearest}]
    return list(dict.fromkeys([nearest, *others]))


def returns_for(operation: Operation, returned: Any) -> list[tuple[str, ...]]:
    """Each `returns` that suits what a call returned. Those that judge the most come first."""
    count = len(returned) if isinstance(returned, list | dict) and len(returned) <= MOST_PARTS else 0
    named = sorted((part.names for part in operation.parts), key=len, reverse=True)
    several, single = ([names for names in named if (len(names) > 1) is flag] for flag in (True, False))
    found = [(), *(placed for names in [*several, (WHOLE,)] for placed in _placed(names, count))]
    return [*found, *single, *(placed for names in single for placed in _placed(names, count))]


def _placed(names: tuple[str, ...], count: int) -> Iterator[tuple[str, ...]]:
    for places in permutations(range(count), len(names)) if count > 1 else ():
        at = dict(zip(places, names, strict=True))
        yield tuple(at.get(place, IGNORED) for place in range(count))
