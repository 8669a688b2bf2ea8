"""The cells of an array that NumPy saved."""

import tokenize
from pathlib import Path

import numpy as np

from ....spec.core.arrays import first
from ....spec.fast.memory import capacity
from ..errors import ReadError
from .limits import too_large
from .sheet import Sheet

MOST_ARRAY_CELLS = 400_000_000
ARRAY_COPIES = 4  # held at once, while an array is read and checked


def read_array(path: Path, name: str) -> Sheet:
    try:
        with np.errstate(over="ignore"):  # a damaged header may announce any size
            array = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError, OverflowError, SyntaxError, tokenize.TokenError):
        raise ReadError("{source} is not a NumPy array of numbers, or is cut short", source=name) from None
    if array.dtype.kind not in "iufb" or array.ndim not in (1, 2) or not array.size:
        raise ReadError(
            "{source} holds {kind} in the shape {shape}, not rows of numbers",
            source=name,
            kind=str(array.dtype),
            shape=str(array.shape),
        )
    if array.size > MOST_ARRAY_CELLS or 8 * array.size * ARRAY_COPIES > capacity():
        raise too_large(name)
    values = np.array(array, dtype=float).reshape(len(array), -1)
    rows, columns = (np.arange(1, size + 1) for size in values.shape)
    sheet = Sheet(name, values, values, np.ones(values.shape, dtype=bool), rows, columns)
    if at := first(~np.isfinite(values)):
        raise sheet.not_a_number(at[0], at[1])
    return sheet
