"""Other dissimilarities between two clusters."""

from collections.abc import Callable

import numpy as np

from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.methods import METHODS
from ...cases import Case
from ..core.mistakes import Pattern, Symptom, are_alike
from ..linkage.other_rules import ON_CENTERS, ON_DISTANCES, ONE_SIDED, Members, Rule, other_methods

WITHOUT_HISTORY = tuple(name for name, method in METHODS.items() if not method.uses_history)
RULES: list[tuple[Sentence, Rule]] = [
    *ON_DISTANCES,
    *ON_CENTERS,
    *ONE_SIDED,
    *((said, lambda space, a, b, rule=rule: rule(space, b, a)) for said, rule in ONE_SIDED),
    (
        Sentence("it takes the diameter of the merged cluster, with the pairs inside each part"),
        lambda space, a, b: space.table[np.ix_(a + b, a + b)].max(),
    ),
]


def _gives(rule: Rule) -> Callable[..., bool]:
    """The rule's value, on one of the scales that programs use where they work on centers."""

    def test(answer: float, space: Space, a: Members, b: Members, method: str) -> bool:
        values, n = [rule(space, a, b)], space.n
        if METHODS[method].uses_centers:
            values = values[0] * np.array([1, 0.5, 2, n, n / 2, 2 * n, n**2, 1 / n])
            values = [*values, *np.sqrt(values)]
        return any(are_alike(answer, float(value)) for value in values)

    return test


def _between_points(case: Case) -> Case:
    return case.having(a=case.arguments["a"][:1], b=case.arguments["b"][:1])


MISTAKES = (
    *other_methods(WITHOUT_HISTORY),
    *(Pattern(said, _gives(rule)) for said, rule in RULES),
    Symptom(
        Sentence("it is right between two single points, and goes wrong once a cluster has more"),
        lambda a, b: len(a) + len(b) > 2,
        aimed=_between_points,
    ),
)
