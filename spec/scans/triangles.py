"""Search a table for a triangle whose long side exceeds the two others."""

from ..arrays import Floats, first
from ..tolerance import Tolerance


def broken_triangle(table: Floats, tolerance: Tolerance, floor: float) -> tuple[int, int, int] | None:
    """Objects x, y, z with d(x,y) above d(x,z) + d(z,y)."""
    for z in range(len(table)):
        if at := first(tolerance.exceeds(table, table[:, z, None] + table[z], floor)):
            return at[0], at[1], z
    return None
