"""Clouds from Hypothesis, which owe nothing to our idea of where mistakes hide."""

import random
from functools import cache

from ...spec.core.arrays import Floats


@cache
def explored_clouds(seed: int, count: int) -> list[Floats]:
    from hypothesis import given, settings

    from ..strategies import clouds

    found: list[Floats] = []

    @settings(database=None, deadline=None)
    @given(clouds())
    def keep(points: Floats) -> None:
        found.append(points)

    # Left to itself, Hypothesis draws on the constants of whatever code is loaded.
    # Given bytes, it depends on them alone.
    source = random.Random(seed)
    for _ in range(20 * count):
        if len(found) < count:
            keep.hypothesis.fuzz_one_input(source.randbytes(2048))  # pyright: ignore[reportFunctionMemberAccess]
    return found
