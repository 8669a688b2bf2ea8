"""What a submission may read: Python and its libraries, less whatever is the teacher's."""

import site
import sys
import sysconfig
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

SYSTEM = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/dev/urandom",
    # By these, numerical libraries size their work.
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
)


def readable_paths(private: Collection[Path]) -> list[Path]:
    """Not all of `sys.path`: an editable install or PYTHONPATH may put any folder of the teacher's on it."""
    ours = Path(__file__).parents[3]
    roots = [
        *SYSTEM,
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *(Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)),
        *site.getsitepackages(),
        site.getusersitepackages(),
        Path(np.__file__).parents[1],
        ours / "spec",  # so that a call to our own engines is seen for what it is
        ours / "engines",
    ]
    existing = {Path(root).resolve() for root in roots if Path(root).exists()}
    return sorted({path for root in existing for path in _without(root, private)})


def _without(root: Path, private: Collection[Path]) -> Iterator[Path]:
    """Landlock can only grant. A folder that holds something private gives way to its other entries."""
    if not any(path != root and path.is_relative_to(root) for path in private):
        yield root
        return
    for entry in root.iterdir():
        if entry not in private and not entry.is_symlink():
            yield from _without(entry, private)
