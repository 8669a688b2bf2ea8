"""Refusing an input before it exhausts the machine."""

import functools
import os
from pathlib import Path

from ..core.errors import InputError

WORKING_TABLES = 8  # held at once by a check that compares whole tables, with their margins
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def require_memory(size: float, purpose: str) -> None:
    """Raise `InputError` if `purpose` needs more bytes than this machine has."""
    if size > capacity():
        raise InputError(f"{purpose} needs {_in_words(size)} of memory, but there is {_in_words(capacity())}")


def require_tables(n: int, count: float = 1) -> None:
    """Refuse work that holds `count` n×n tables at once, if they cannot fit."""
    require_memory(8 * count * n * n, f"working on the {n:,}×{n:,} table")


@functools.cache
def capacity() -> float:
    """The bytes of physical memory, or the container's share of them."""
    try:
        limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    except (AttributeError, ValueError):  # Windows does not tell, but refuses allocations by itself
        return float("inf")
    for path in map(Path, CONTAINER_LIMITS):
        if os.access(path, os.R_OK) and (text := path.read_text().strip()).isdigit():
            limits.append(int(text))
    return min(limits)


def _in_words(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.1f} MB"
