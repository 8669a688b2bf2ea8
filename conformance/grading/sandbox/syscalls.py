"""The system calls that computing needs. There is no socket, process, signal or change of metadata."""

import errno
import fcntl
import os
import termios
from typing import Any

HARMLESS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir unlink unlinkat rmdir rename renameat renameat2
    brk mmap munmap mremap mprotect
    futex set_robust_list set_tid_address rseq membarrier sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage getrandom
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    getpid getppid gettid getuid geteuid getgid getegid getrlimit uname sysinfo exit exit_group
"""
CLONE_THREAD = 0x10000
FIRST_PRIVILEGED_ADVICE = 100  # MADV_HWPOISON


def computing_only() -> Any:
    """A seccomp filter, ready to be loaded."""
    import pyseccomp
    from pyseccomp import ALLOW, EQ, ERRNO, LT, MASKED_EQ, Arg

    rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))

    def allow(name: str, *conditions: Arg) -> None:
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(ALLOW, name, *conditions)

    for name in HARMLESS.split():
        allow(name)
    for name, place in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
        for mask, flags in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
            allow(name, Arg(place, MASKED_EQ, mask, flags))
    for name, place in (("mkdir", 1), ("mkdirat", 2)):  # only folders that we can measure and remove
        allow(name, Arg(place, MASKED_EQ, 0o700, 0o700))
    for command in (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL):
        allow("fcntl", Arg(1, EQ, command))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", Arg(1, EQ, request))
    allow("madvise", Arg(2, LT, FIRST_PRIVILEGED_ADVICE))
    allow("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # to read its limits, which root could otherwise raise
    allow("clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be inspected; libc falls back on clone
    return rules
