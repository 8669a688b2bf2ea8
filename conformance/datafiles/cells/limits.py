"""How large a file may be."""

from ..errors import ReadError

MOST_BYTES = 400_000_000  # of text, or of a workbook once unpacked
MOST_CELLS = 17_000_000  # a named table of 4,000 points


def limit_bytes(name: str, count: int) -> None:
    if count > MOST_BYTES:
        raise ReadError(
            "{source} holds more than {most} MB, which is the limit", source=name, most=MOST_BYTES / 1e6
        )


def limit_cells(name: str, count: int) -> None:
    if count > MOST_CELLS:
        raise ReadError(
            "{source} has more than {most} million cells, counting the empty ones, which is the limit",
            source=name,
            most=MOST_CELLS / 1e6,
        )


def too_large(name: str) -> ReadError:
    return ReadError("{source} is too large: it is past the limit, or does not fit in memory", source=name)
