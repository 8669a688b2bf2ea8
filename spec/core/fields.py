"""The named parts of an answer: the keys of a dict, or the attributes of a fitted object."""

import re
from collections.abc import Mapping
from typing import Any

# The usual names, in English and French. Those of scikit-learn's and R's objects are among them.
LABELS = (
    r"lab(el)?s?|[eé]tiquettes",
    r"assign(ments?)?|affectations?|membership|predicted",
    r"clust(er|ers|ering)?|class(es?|ifications?)?|group(e?s?)|partition",
)
CENTERS = (r"(cluster_)?cent(er|re|ro[iï]de?)s?|means|moyennes|barycentres",)
WITHIN = r"tot\.withinss|\w*[._]?(within|intra)|wc?ss|w"
INERTIAS = (WITHIN, r"\w*[._]?(between(ss)?|inter)|bss|b", r"\w*[._]?tot(ale?|ss)?|tss|t")
MERGES = (r"merges|fusions|linkage_matrix|dendrogram(me)?|z",)


def fields_of(answer: Any) -> dict[str, Any]:
    """Empty for an answer whose parts have no names, such as an array."""
    if isinstance(answer, Mapping):
        return {name: value for name, value in answer.items() if isinstance(name, str)}
    if hasattr(answer, "_asdict"):
        return answer._asdict()
    return {} if hasattr(answer, "__array__") else dict(getattr(answer, "__dict__", {}))


def field(answer: Any, *patterns: str) -> Any:
    """The one field whose name fits, by the first pattern that any name fits. None if there is not one.

    A last underscore is no part of a name.
    """
    fields = {name: value for name, value in fields_of(answer).items() if value is not None}
    for pattern in patterns:
        if found := [value for name, value in fields.items() if re.fullmatch(f"({pattern})_?", name, re.I)]:
            return found[0] if len(found) == 1 else None
    return None


def field_or_whole(answer: Any, *patterns: str) -> Any:
    found = field(answer, *patterns)
    return answer if found is None else found
