"""What a submission's process is allowed."""

from typing import Literal, NamedTuple

# "unprivileged" is for a throwaway container that starts as root and has no Landlock.
Isolation = Literal["sandbox", "unprivileged", "none"]

DISK_BYTES = 32 << 20
MOST_FILES = 2000
MOST_OPEN_FILES = 256  # R will not start with much fewer
MOST_THREADS = 64
OUTPUT_BYTES = 16 << 20  # of answers; what is printed goes nowhere

# The same on every system, so that `check` agrees with `grade`.
SETTINGS = {
    **dict.fromkeys(
        ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
    ),
    **dict.fromkeys(("PYTHONDONTWRITEBYTECODE", "PYTHONUTF8"), "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONWARNINGS": "ignore",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "Agg",
    "TZ": "UTC",
}


class Policy(NamedTuple):
    isolation: Isolation = "sandbox"
    memory: int = 1024  # MB, beyond what Python and the preloaded libraries take
    private: tuple[str, ...] = ()  # files and folders, unreadable even among the libraries
