"""The one reader of users' files. It says what it read, and refuses what it would have to guess."""

from .data import Data
from .dendrograms import MergesReader
from .errors import ReadError
from .labels import read_labels
from .merges import Merges
from .partitions import Labels
from .points import Roles
from .reading import read_data
from .sheets import Format
from .sources import read_sheet
from .tables import read_square

__all__ = [
    "Data",
    "Format",
    "Labels",
    "Merges",
    "MergesReader",
    "ReadError",
    "Roles",
    "read_data",
    "read_labels",
    "read_sheet",
    "read_square",
]
