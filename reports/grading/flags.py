"""What each flag is called, and what the teacher should do about it. The most urgent come first."""

from typing import NamedTuple

from ...spec.core.wording import Translator
from .record import FlagKind


class Advice(NamedTuple):
    title: str
    action: str


def to_decide(_: Translator) -> dict[FlagKind, Advice]:
    by_hand = _("Open the submission. Ask for it again, or give a mark in overrides.csv.")
    return {
        "ungraded": Advice(
            _("Not graded yet"),
            _("Mend the cause and run again, or give the mark in overrides.csv. Until then it is left out."),
        ),
        "unmatched": Advice(
            _("Not found in the gradebook"),
            _("Download the gradebook again, or type the mark into the filled file."),
        ),
        "kept": Advice(
            _("A mark that clusterspec did not write"),
            _(
                "Write it in overrides.csv, and every file and page will show it. "
                "To take the automatic mark instead, empty its cell in the results and run again."
            ),
        ),
        "internal-error": Advice(
            _("A fault of clusterspec"),
            _("Run again. If it stays, give a mark in overrides.csv, and please report it."),
        ),
        "missing-package": Advice(
            _("A package is missing"), _("If you allow it, install it beside clusterspec and run again.")
        ),
        "refused": Advice(_("Not unpacked"), by_hand),
        "unreadable": Advice(_("A file cannot be read"), by_hand),
        "no-code": Advice(_("No code"), by_hand),
        "ready-made": Advice(
            _("A ready-made function"),
            _("Read the call. If you accept it, list it under allow in the assignment and run again."),
        ),
        "suspicious": Advice(
            _("Code that could hide a call"),
            _("Read the code. The student is not told, and keeps the marks."),
        ),
        "missing-function": Advice(
            _("A function is missing"),
            _("The question has 0. If the work is there under another name, give a mark in overrides.csv."),
        ),
        "no-answer": Advice(
            _("No answer of the form asked"),
            _("If many students are here, check that the assignment asks what your lab asked."),
        ),
        "similar": Advice(
            _("Similar code"),
            _("Compare the two below, and ask the students. A likeness is no proof, and changes no mark."),
        ),
    }


def to_know(_: Translator) -> dict[FlagKind, Advice]:
    return {
        "timeout": Advice(
            _("Out of time"), _("If the code is only slow, raise time_limit in the assignment and run again.")
        ),
        "stopped": Advice(
            _("Stopped"), _("If it lacked memory, raise memory_limit in the assignment and run again.")
        ),
        "several-files": Advice(
            _("Several versions"), _("If another one should count, remove the rest and run again.")
        ),
        "slow": Advice(_("Slow"), _("Nothing to do: it is right on the inputs that it had time for.")),
        "skipped": Advice(
            _("A statement was left out"), _("Nothing to do, unless the function needed that statement.")
        ),
        "excused": Advice(_("Excused"), _("Nothing to do: the gradebook stays as it is.")),
    }
