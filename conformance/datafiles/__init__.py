"""The one reader of users' files. It says what it read, and refuses what it would have to guess.

    cells/         from the bytes of a file to a sheet of cells
    data/          from a sheet to points, or to a table of dissimilarities
    dendrograms/   from a sheet to the merges of an answer
    partitions/    from a sheet to the labels of an answer

In each of the last three, `layouts.py` lists the ways to write such a file, and `record.py` holds what was
read. `choosing.py` has the rule that picks one layout, or refuses.
"""

from .cells.files import ENCODINGS, read_sheet
from .cells.numerals import read_numerals
from .cells.precision import Heights, Printing, half_unit, no_heights, printing_of
from .cells.sheet import Format
from .cells.text import text_of
from .cells.titles import NOISE, is_title
from .choosing import Reading
from .data.layouts import read_data
from .data.point_names import Directory
from .data.points import Roles
from .data.record import SCALINGS, Data
from .data.table_grids import Square
from .data.table_layouts import read_square
from .dendrograms.layouts import MergesReader
from .dendrograms.record import Merges
from .errors import ReadError
from .partitions.layouts import read_labels
from .partitions.record import NOISE_LABEL, Labels

__all__ = [
    "Data",
    "Directory",
    "ENCODINGS",
    "Format",
    "Heights",
    "Labels",
    "Merges",
    "MergesReader",
    "NOISE",
    "NOISE_LABEL",
    "Printing",
    "ReadError",
    "Reading",
    "Roles",
    "SCALINGS",
    "Square",
    "half_unit",
    "is_title",
    "no_heights",
    "printing_of",
    "read_data",
    "read_labels",
    "read_numerals",
    "read_sheet",
    "read_square",
    "text_of",
]
