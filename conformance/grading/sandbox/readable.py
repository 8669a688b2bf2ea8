"""What a submission may read: its language and the libraries, less whatever is the teacher's."""

import os
import site
import sys
import sysconfig
from collections.abc import Collection, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from .landlock import EXECUTE, LIST, READ, TRUNCATE, WRITE_FILE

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


class Needs(NamedTuple):
    """What a language needs besides the system's libraries."""

    readable: Sequence[str | Path]
    starts_a_program: bool = False  # in place of the forked Python, and among the readable files


def python_needs() -> Needs:
    """Not all of `sys.path`: an editable install or PYTHONPATH may put any folder of the teacher's on it."""
    ours, numpy = Path(__file__).parents[3], find_spec("numpy")
    assert numpy and numpy.origin
    return Needs(
        [
            *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
            *(Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)),
            *site.getsitepackages(),
            site.getusersitepackages(),
            Path(numpy.origin).parents[1],
            ours / "spec",  # so that a call to our own engines is seen for what it is
            ours / "engines",
        ]
    )


def grants(needs: Needs, private: Collection[Path]) -> list[tuple[Path, int]]:
    """The rights of a submission outside its scratch folder."""
    roots = {Path(root).resolve() for root in (*SYSTEM, *needs.readable) if Path(root).exists()}
    hidden = {each for path in private for each in (path.resolve(), *_compiled(path.resolve()))}
    rights = READ | EXECUTE if needs.starts_a_program else READ
    found = {grant for root in roots for grant in _without(root, hidden, rights)}
    return [(Path(os.devnull), READ | WRITE_FILE | TRUNCATE), *sorted(found)]


def _compiled(path: Path) -> list[Path]:
    """Python keeps a copy of each module that was ever imported."""
    cache = path.parent / "__pycache__"
    return [each for each in cache.glob("*.pyc") if each.name.startswith(f"{path.stem}.")]


def _without(root: Path, private: Collection[Path], rights: int) -> Iterator[tuple[Path, int]]:
    """Landlock can only grant. A folder that holds something private gives way to its other entries."""
    if root in private:
        return
    if not any(path.is_relative_to(root) for path in private):
        yield root, rights
        return
    yield root, LIST  # or Python would find no module there
    for entry in root.iterdir():
        if not entry.is_symlink():
            yield from _without(entry, private, rights)
