"""What a teacher should look at. None of it is a mathematical mistake."""

import difflib
import re
from typing import Any

from ....reports.document import Document
from ....reports.grading.record import Flag, FlagKind
from ..assignment import Assignment
from ..sandbox.program import Program
from ..submissions.contents import Contents
from .question_run import QuestionRun

BLOCKED = re.compile(r"PermissionError|Errno (1|13|24|27)\]|MemoryError|Unable to allocate|URLError|gaierror")
# No clustering needs these, and hiding a ready-made call from the watch does.
PRYING = re.compile(
    r"clusterspec\.conformance|__wrapped__|__closure__|\bmeta_path\b|\bsys\.modules[.\[]|\b_getframe\b|\bf_back\b"
    r"|\bget_(objects|referrers|referents)\b|\bctypes\b|\bExtensionFileLoader\b|\bspec_from_file_location\b"
    r"|__globals__|__subclasses__|\bcurrentframe\b|\binspect\.(stack|unwrap)\b|\bset(trace|profile)\b"
)
MOST_FLAGS = 20
RECURSION_REACHES = 20  # points, beyond which a count may well take too long


class Flags:
    def __init__(self, language: str) -> None:
        self.words = Document(language).words
        self.raised: list[Flag] = []

    def flag(self, kind: FlagKind, template: str, /, **facts: Any) -> None:
        flag = Flag(kind=kind, text=self.words(template, **facts))
        if flag not in self.raised and sum(each.kind == kind for each in self.raised) < MOST_FLAGS:
            self.raised.append(flag)

    def about_files(self, contents: Contents) -> None:
        if contents.refusal:
            return self.flag("refused", "{why}", why=contents.refusal)
        for why in contents.unreadable:
            self.flag("unreadable", "{why}", why=why)
        if not contents.code and not contents.unreadable:
            self.flag(
                "no-code",
                "no script or notebook, but: {files}",
                files=", ".join(contents.others[:5]) or "∅",
            )
        for copy, module in contents.unused_copies.items():
            self.flag(
                "several-files",
                "{copy} is another version of {module}, and was not used",
                copy=copy,
                module=module,
            )
        for file, text in contents.code.items():
            if found := PRYING.search(text):
                self.flag(
                    "suspicious",
                    "{file} uses {word}, which can hide a ready-made call",
                    file=file,
                    word=found[0],
                )
        return None

    def about_loading(self, program: Program) -> None:
        for name in program.missing_packages:
            self.flag("missing-package", "{package} is neither installed here nor handed in", package=name)
        for place, how in program.accidents.items():
            self.flag("skipped", "a statement was left out: {place}: {how}", place=place, how=how)

    def about_running(self, run: QuestionRun, has_marks: bool) -> None:
        function = run.program.function_of(run.question)
        crashes = [trial.reply for trial in run.trials if trial.crashed]
        stopped = [reply for reply in crashes if reply.kind == "died" or BLOCKED.search(reply.message)]
        if run.hung:
            self.flag("timeout", "{function} ran out of time", function=function)
        elif stopped:
            self.flag("stopped", "{function} was stopped: {how}", function=function, how=stopped[0].message)
        elif run.trials and not has_marks and not any(trial.verdict.is_readable for trial in run.trials):
            self.flag(
                "no-answer",
                "{function} never gives an answer of the form asked: {witness}",
                function=function,
                witness=run.trials[0].verdict.witness,
            )
        if (case := run.too_slow_for) and not (
            run.operation.may_take_exponential_time and case.size >= RECURSION_REACHES
        ):
            self.flag("slow", "{function} was not checked from {n} points up", function=function, n=case.size)

    def about_ready_made(self, function: str, calls: list[str], is_delegated: bool | None) -> None:
        """Only what is proved is called ready-made. A doubt is for the teacher alone."""
        facts = {"function": function, "calls": ", ".join(calls)}
        if is_delegated:
            self.flag("ready-made", "{function} hands its job to {calls}", **facts)
        elif is_delegated is None:
            self.flag(
                "suspicious", "{function} calls {calls}, perhaps only to compare: its marks are kept", **facts
            )

    def several_files(self, function: str, files: list[str], best: str) -> None:
        self.flag(
            "several-files",
            "{function} is in {files}; the best marks, those of {best}, are kept",
            function=function,
            files=", ".join(files[:10]),
            best=best,
        )

    def missing_function(self, function: str, programs: list[Program], assignment: Assignment) -> None:
        asked = {name for question in assignment.questions for name in question.functions}
        others = {name.lower(): name for program in programs for name in program.defined if name not in asked}
        broken = [
            each
            for program in programs
            for each in program.problems
            if re.match(r"\w*(Syntax|Indentation|Tab)Error", each)
        ]
        if close := difflib.get_close_matches(function.lower(), others, 1):
            self.flag(
                "missing-function",
                "there is no {function}, but there is {other}",
                function=function,
                other=others[close[0]],
            )
        elif broken:
            self.flag(
                "missing-function", "{function} cannot be loaded: {error}", function=function, error=broken[0]
            )
        else:
            self.flag("missing-function", "there is no {function}", function=function)
