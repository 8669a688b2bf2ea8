"""Search the runs of the direct method for one that ends with given labels."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..core.arrays import Integers, first
from ..core.stage import Stage
from ..core.wording import Group


class DeadEnd(NamedTuple):
    """After `done` merges, only pairs that the labels keep apart may merge. This is one."""

    done: int
    pair: tuple[Group, Group]
    length: float


class TooManyStates(Exception):
    """The search met its bound before it could tell."""


def furthest_dead_end(stage: Stage, labels: Integers, steps: int, most_states: float) -> DeadEnd | None:
    """Try, depth first, the runs that never merge across labels. None if one makes all its steps.

    A state is `slots`, which gives the cluster of each point.
    """

    def tries(slots: Integers, count: int, pair: list[int]) -> Iterator[Integers]:
        """Under many ties, a list of the pairs for each step would not fit: they are found anew."""
        for rank in range(count):
            a, b = _worth_trying(stage, labels)[rank] if rank else pair
            with stage.trying(a, b):
                yield np.where(slots == b, a, slots)

    run: list[Iterator[Integers]] = [iter([np.arange(len(labels))])]
    seen, has_forked, furthest = set(), False, None
    while run:
        if (slots := next(run[-1], None)) is None:
            run.pop()
            continue
        if (done := len(run) - 1) == steps:
            return None
        history = hash(stage.table.tobytes()) if stage.method.uses_history and has_forked else 0
        if (state := (slots.tobytes(), history)) in seen:
            continue
        if len(seen) > most_states:
            raise TooManyStates
        seen.add(state)
        if len(pairs := _worth_trying(stage, labels)):
            has_forked |= len(pairs) > 1
            run.append(tries(slots, len(pairs), pairs[0].tolist()))
        elif furthest is None or done > furthest.done:
            furthest = _dead_end(stage, slots, done)
    return furthest


def _worth_trying(stage: Stage, labels: Integers) -> Integers:
    """The closest pairs that the labels allow, or one of them that can stand for all."""
    method, (a, b, _) = stage.method, stage.closest()
    allowed = np.flatnonzero((a < b) & (labels[a] == labels[b]))
    if method.name == "single":  # no merge changes which links remain
        allowed = allowed[:1]
    elif not method.may_invert and len(allowed) > 1:
        # A pair with no rival stays closest whatever else merges, so it may as well go first.
        partners = np.bincount(a, minlength=len(labels))
        unrivalled = allowed[(partners[a[allowed]] == 1) & (partners[b[allowed]] == 1)]
        allowed = unrivalled[:1] if len(unrivalled) else allowed
    return np.array([a[allowed], b[allowed]]).T


def _dead_end(stage: Stage, slots: Integers, done: int) -> DeadEnd:
    pair = first(stage.closest_pairs()) or ()
    a, b = (Group(np.flatnonzero(slots == slot)) for slot in pair)
    return DeadEnd(done, (a, b), stage.table[pair])
