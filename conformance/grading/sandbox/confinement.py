"""The walls around a submission's process. They are put up once it is forked, and cannot be taken down."""

import contextlib
import ctypes
import os
import pwd
import resource
import signal
from collections.abc import Collection
from pathlib import Path

import psutil

from .policy import DISK_BYTES, MOST_OPEN_FILES, Policy
from .readable import readable_paths
from .syscalls import computing_only

PR_SET_PDEATHSIG = 1


class Confinement:
    def __init__(self, policy: Policy) -> None:
        """Prepare all that can be shared. Raises if the policy cannot be enforced here."""
        self.policy = policy
        self.syscalls = self.files = None
        if policy.isolation == "sandbox":
            self.syscalls, self.files = computing_only(), Files({Path(path) for path in policy.private})
        elif policy.isolation == "unprivileged":
            self.user = pwd.getpwnam("nobody")
            with contextlib.suppress(ImportError, RuntimeError, OSError):
                self.syscalls = computing_only()

    def enter(self, scratch: Path) -> None:
        """Confine this process."""
        limits = {
            resource.RLIMIT_AS: psutil.Process().memory_info().vms + (self.policy.memory << 20),
            resource.RLIMIT_FSIZE: DISK_BYTES,
            resource.RLIMIT_NOFILE: MOST_OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        for kind, limit in limits.items():
            ceiling = resource.getrlimit(kind)[1]
            limit = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
            resource.setrlimit(kind, (limit, limit))
        if self.policy.isolation == "unprivileged":
            self._become_nobody(scratch)
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if self.files:
            self.files.restrict_to(scratch)
        if self.syscalls:
            self.syscalls.load()

    def _become_nobody(self, scratch: Path) -> None:
        scratch.parent.chmod(0o711)
        for path in (scratch, *scratch.rglob("*")):
            os.chown(path, self.user.pw_uid, self.user.pw_gid)
        os.setgroups([])
        os.setgid(self.user.pw_gid)
        os.setuid(self.user.pw_uid)
        resource.setrlimit(resource.RLIMIT_NPROC, (64, 64))


class Files:
    """Landlock, through nono."""

    def __init__(self, private: Collection[Path]) -> None:
        import nono_py

        nono_py.detect_abi()  # raises where the kernel has no Landlock
        self.nono, self.granted = nono_py, nono_py.CapabilitySet()
        self.granted.allow_file(os.devnull, nono_py.AccessMode.READ_WRITE)
        for path in readable_paths(private):
            allow = self.granted.allow_path if path.is_dir() else self.granted.allow_file
            allow(str(path), nono_py.AccessMode.READ)

    def restrict_to(self, scratch: Path) -> None:
        self.granted.allow_path(str(scratch), self.nono.AccessMode.READ_WRITE)
        # scikit-learn looks here for its BLAS. The rule lasts only as long as the file is open.
        os.open(maps := f"/proc/{os.getpid()}/maps", os.O_RDONLY)
        self.granted.allow_file(maps, self.nono.AccessMode.READ)
        self.nono.apply_landlock(self.granted)
        with contextlib.suppress(PermissionError):
            list(scratch.parent.iterdir())
            raise RuntimeError("the kernel accepts Landlock rules, but does not enforce them")
