"""What goes wrong by no fault of the student. None of it may become a mark."""

from ....spec import InputError
from ....spec.core.wording import Sentence


class Fault(Exception):
    """The work cannot be graded on this machine as it is now. Another run may succeed."""

    def __init__(self, why: Sentence) -> None:
        super().__init__(why)
        self.why = why


class MachineFault(Fault):
    """The process was killed from outside, or could not start."""


class MissingPackage(Fault):
    """A call failed for want of a package that is neither installed nor handed in."""

    def __init__(self, package: str) -> None:
        super().__init__(Sentence("{package} is neither installed here nor handed in", package=package))
        self.package, self.args = package, (package,)


class AdapterFault(InputError):
    """The teacher's adapter fails even when no student's code is there."""


class NoSandbox(InputError):
    """Nothing of a submission has run."""
