"""Why a clause fails: a sentence for people, and typed fields for programs."""

from typing import Any

from .wording import Group, Point, Sentence

Side = Group | int  # a cluster, or the index of one point
Pair = tuple[Group, Group]


class Witness(Sentence):
    """Each field also fills the placeholder of its name. `wrong` fills {a} and {b}, `better` {c} and {d}.

    >>> witness = Witness("{a} and {b} are at {got}", wrong=(0, Group([1, 2])), got=2.5)
    >>> str(witness), witness.wrong
    ('0 and {1, 2} are at 2.5', ((0,), (1, 2)))
    """

    def __init__(
        self,
        template: str,
        /,
        *,
        step: int | None = None,
        point: int | None = None,
        got: Any = None,
        required: Any = None,
        wrong: tuple[Side, Side] | None = None,
        better: tuple[Side, Side] | None = None,
        length: float | None = None,
        better_length: float | None = None,
        **facts: Any,
    ) -> None:
        self.step = step  # the step at fault, counted from 1
        self.point = None if point is None else Point(point)  # the point at fault
        self.got = got  # the value that was given, if the fault is in a value
        self.required = required  # the value that is right
        self.wrong = _as_clusters(wrong)  # the two clusters or points at fault
        self.better = _as_clusters(better)  # the two that should have been chosen instead
        self.length = length  # the dissimilarity of what was chosen
        self.better_length = better_length  # the smaller one that could have been chosen

        fields = {
            "step": step,
            "point": self.point,
            "got": got,
            "required": required,
            "length": length,
            "better_length": better_length,
        }
        facts |= {name: value for name, value in fields.items() if value is not None}
        self._arguments = {"wrong": wrong, "better": better, **facts}
        super().__init__(template, **facts, **_sides("ab", wrong), **_sides("cd", better))

    def but(self, **changes: Any) -> "Witness":
        """The same sentence, with some fields changed."""
        return Witness(self.template, **self._arguments | changes)


def _as_clusters(pair: tuple[Side, Side] | None) -> Pair | None:
    if pair is None:
        return None
    a, b = (side if isinstance(side, Group) else Group([side]) for side in pair)
    return a, b


def _sides(names: str, pair: tuple[Side, Side] | None) -> dict[str, Group | Point]:
    sides = [side if isinstance(side, Group) else Point(side) for side in pair or ()]
    return dict(zip(names, sides, strict=False))
