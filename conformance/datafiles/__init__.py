"""The one reader of users' files. It says what it read, and refuses what it would have to guess."""

from .data import Data, read_data
from .labels import read_labels
from .merges import Merges, read_merges
from .sheets import Format, read_sheet
from .squares import read_square

__all__ = ["Data", "Format", "Merges", "read_data", "read_labels", "read_merges", "read_sheet", "read_square"]
