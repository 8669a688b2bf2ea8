"""Landlock, by which a Linux process gives up the files that it does not need. See landlock(7)."""

import ctypes
import os
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# These system calls have the same numbers on all usual processors.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1
PR_SET_NO_NEW_PRIVS = 38

EXECUTE, WRITE_FILE, READ_FILE, LIST, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_FILE, MAKE_SYMLINK, REFER, TRUNCATE = (1 << bit for bit in (7, 8, 12, 13, 14))
READ = READ_FILE | LIST
WRITE = WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MAKE_SYMLINK | REFER | TRUNCATE
OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
LAST_RIGHT = {1: MAKE_SYMLINK, 2: REFER}  # by version; TRUNCATE from then on


def known_rights() -> int:
    """All the rights that this kernel can withhold. Raises OSError if it has no Landlock."""
    try:
        version = _system_call(CREATE_RULESET, None, 0, ASK_VERSION)
    except OSError as error:
        raise OSError(f"the kernel has no Landlock ({error.strerror})") from None
    return 2 * LAST_RIGHT.get(version, TRUNCATE) - 1


def restrict_to(grants: Iterable[tuple[Path, int]]) -> None:
    """Keep only these rights, each on a file or on all that is beneath a folder."""
    known = known_rights()
    ruleset = _system_call(CREATE_RULESET, struct.pack("=Q", known), 8, 0)
    for path, rights in grants:
        place = os.open(path, os.O_PATH)
        rights &= known if path.is_dir() else known & OF_A_FILE
        _system_call(ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, place), 0)
        os.close(place)
    ctypes.CDLL(None).prctl(PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    _system_call(RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _system_call(*arguments: Any) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result = ctypes.CDLL(None, use_errno=True).syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
