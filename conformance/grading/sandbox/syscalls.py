"""The system calls that computing needs. There is no socket, process, signal or change of metadata."""

import errno
import os
from functools import partial
from typing import Any

HARMLESS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir unlink unlinkat rmdir rename renameat renameat2 symlink symlinkat
    statfs fstatfs fadvise64 sendfile copy_file_range flock
    brk mmap munmap mremap mprotect msync
    futex set_robust_list set_tid_address rseq membarrier sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage getrandom
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getpid getppid gettid getuid geteuid getgid getegid getpgrp getrlimit uname sysinfo exit exit_group
"""
# Landlock does not guard a file's mode and dates. Copying a file sets them, so these succeed and do nothing.
PRETENDED = "chmod fchmod fchmodat fchmodat2 utime utimes utimensat umask"
UNSUPPORTED = "listxattr llistxattr flistxattr"
FILE_CONTROLS = "F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_SETFD F_GETFL F_GETLK F_SETLK"
CLONE_THREAD = 0x10000
FIRST_PRIVILEGED_ADVICE = 100  # MADV_HWPOISON


def computing_only(starts_a_program: bool = False) -> Any:
    """A seccomp filter, ready to be loaded."""
    import fcntl
    import termios

    import pyseccomp
    from pyseccomp import ALLOW, EQ, ERRNO, LT, MASKED_EQ, Arg

    rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))

    def rule(action: int, name: str, *conditions: Arg) -> None:
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(action, name, *conditions)

    allow = partial(rule, ALLOW)
    for action, names in ((ALLOW, HARMLESS), (ERRNO(0), PRETENDED), (ERRNO(errno.ENOTSUP), UNSUPPORTED)):
        for name in names.split():
            rule(action, name)
    if starts_a_program:  # which stays within the same walls
        allow("execve")
        allow("arch_prctl")
    for name, place in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
        for mask, flags in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
            allow(name, Arg(place, MASKED_EQ, mask, flags))
    for name, place in (("mkdir", 1), ("mkdirat", 2)):  # only folders that we can measure and remove
        allow(name, Arg(place, MASKED_EQ, 0o700, 0o700))
    for command in FILE_CONTROLS.split():
        allow("fcntl", Arg(1, EQ, getattr(fcntl, command)))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", Arg(1, EQ, request))
    allow("madvise", Arg(2, LT, FIRST_PRIVILEGED_ADVICE))
    allow("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # to read its limits, which root could otherwise raise
    allow("clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be inspected; libc falls back on clone
    return rules
