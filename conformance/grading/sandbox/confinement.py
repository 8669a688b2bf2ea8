"""The walls around a submission's process. They are put up once it is forked, and cannot be taken down."""

import contextlib
import ctypes
import os
import signal
import sys
from pathlib import Path

import psutil

from . import landlock
from .policy import DISK_BYTES, MOST_OPEN_FILES, MOST_THREADS, Isolation, Policy
from .readable import Needs, grants
from .syscalls import computing_only

PR_SET_PDEATHSIG = 1


class Confinement:
    def __init__(self, policy: Policy, needs: Needs) -> None:
        """Prepare all that can be shared. Raises if the policy cannot be enforced here."""
        self.policy = policy
        self.syscalls, self.grants = None, []
        if policy.isolation == "sandbox":
            landlock.known_rights()
            self.syscalls = computing_only(needs.starts_a_program)
            self.grants = grants(needs, [Path(path) for path in policy.private])
        elif policy.isolation == "unprivileged":
            with contextlib.suppress(ImportError, RuntimeError, OSError):
                self.syscalls = computing_only(needs.starts_a_program)

    def enter(self, scratch: Path) -> None:
        """Confine this process."""
        self._limit_resources()
        if self.policy.isolation == "unprivileged":
            _become_nobody(scratch)
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if self.grants:
            self._restrict_files(scratch)
        if self.syscalls:
            self.syscalls.load()

    def _limit_resources(self) -> None:
        import resource

        limits = {
            resource.RLIMIT_AS: psutil.Process().memory_info().vms + (self.policy.memory << 20),
            resource.RLIMIT_FSIZE: DISK_BYTES,
            resource.RLIMIT_NOFILE: MOST_OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        if self.policy.isolation == "unprivileged":
            limits[resource.RLIMIT_NPROC] = MOST_THREADS
        for kind, limit in limits.items():
            ceiling = resource.getrlimit(kind)[1]
            limit = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
            resource.setrlimit(kind, (limit, limit))

    def _restrict_files(self, scratch: Path) -> None:
        # scikit-learn looks here for its BLAS. The rule lasts only as long as the file is open.
        os.open(maps := Path(f"/proc/{os.getpid()}/maps"), os.O_RDONLY)
        landlock.restrict_to([*self.grants, (maps, landlock.READ), (scratch, landlock.READ | landlock.WRITE)])
        with contextlib.suppress(PermissionError):
            list(scratch.parent.iterdir())
            raise RuntimeError("the kernel accepts Landlock rules, but does not enforce them")


def _become_nobody(scratch: Path) -> None:
    import pwd

    user = pwd.getpwnam("nobody")
    scratch.parent.chmod(0o711)
    for path in (scratch, *scratch.rglob("*")):
        os.chown(path, user.pw_uid, user.pw_gid)
    os.setgroups([])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)


def strongest_isolation() -> Isolation:
    """The sandbox, if this machine has one."""
    if sys.platform != "linux":
        return "none"
    try:
        landlock.known_rights()
        computing_only()
    except (ImportError, OSError, RuntimeError):
        return "none"
    return "sandbox"
