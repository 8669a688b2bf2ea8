"""Loops that NumPy cannot do at speed, turned into machine code by Numba.

Numba is slow to load, so only large inputs may reach it. Import a module of `compiled` loops inside the
function that uses it. Numba notices a change only in the file of a loop, not in those of its helpers.
"""

import functools
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from . import tuning

Loop = TypeVar("Loop", bound=Callable[..., Any])


@functools.cache
def compiled(loop: Any) -> Any:
    """Compile at the first call, and keep the code on disk. The loop may run in threads."""
    import numba

    machine_code: Any = numba.njit(loop, nogil=True, error_model="numpy")
    with suppress(RuntimeError):  # no folder can be written to, so each process compiles for itself
        machine_code.enable_caching()
    return machine_code


def compiled_if_long(loop: Loop) -> Loop:
    """Run a loop as plain Python while its first argument is short."""

    @functools.wraps(loop)
    def run(*arguments: Any) -> Any:
        return (compiled(loop) if len(arguments[0]) >= tuning.COMPILED_FROM else loop)(*arguments)

    return cast(Loop, run)
