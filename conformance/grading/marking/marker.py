"""One submission, from its files to its marks, flags and feedback."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from ....reports.document import Document
from ....reports.grading.record import Mark, Marksheet
from ....reports.grading.student import Feedback, Section
from ...protocol.connection import CannotLoad
from ..assignment import Assignment
from ..sandbox.launching import NoSandbox
from ..sandbox.policy import Policy
from ..sandbox.program import Program
from ..submissions.contents import Contents
from .credit import partial_credits
from .delegation import is_delegated, ready_made_calls
from .explanation import explain_failure, explain_success
from .flags import Flags
from .question_cases import QuestionCases
from .question_run import QuestionRun

MOST_CANDIDATES = 4


@dataclass(frozen=True)
class Job:
    """All that is the same for every student."""

    assignment: Assignment
    questions: list[QuestionCases]
    policy: Policy


class Attempt(NamedTuple):
    """One file's answer to one question."""

    file: str
    run: QuestionRun
    is_delegated: bool | None

    @property
    def earned(self) -> float:
        if self.is_delegated:
            return 0.0
        if self.run.is_right:
            return self.run.question.marks
        return round(sum(credit.earned for credit in partial_credits(self.run)), 2)


def mark(job: Job, student: str, contents: Contents) -> Feedback:
    marker = Marker(job, contents)
    with marker.running:
        sections = [marker.section(asked) for asked in job.questions]
    sheet = Marksheet(student=student, marks=[each.mark for each in sections], flags=marker.flags.raised)
    return Feedback(job.assignment.title, job.assignment.language, sheet, sections)


class Marker:
    def __init__(self, job: Job, contents: Contents) -> None:
        self.job, self.contents, self.language = job, contents, job.assignment.language
        self.flags = Flags(self.language)
        self.flags.about_files(contents)
        self.running = ExitStack()
        self.programs: dict[str, Program | None] = {}

    def section(self, asked: QuestionCases) -> Section:
        question, text, working = asked.question, Document(self.language), Document(self.language)
        files = self.contents.candidates(question.function)
        earned, mistake = 0.0, None
        try:
            attempts = [each for file in files[:MOST_CANDIDATES] if (each := self._attempt(asked, file))]
            if best := max(attempts, key=lambda attempt: attempt.earned, default=None):
                if len(attempts) > 1 or len(files) > MOST_CANDIDATES:
                    self.flags.several_files(question.function, files, best.file)
                earned = best.earned
                mistake = self._explain(best, text, working)
            else:
                self._explain_absence(asked, files, text)
        except (NoSandbox, OSError):
            raise
        except Exception as error:  # whatever one answer provokes, the rest of the class is graded
            self.flags.flag(
                "internal-error",
                "clusterspec failed on {function}: {error}",
                function=question.function,
                error=repr(error)[:300],
            )
            for program in filter(None, self.programs.values()):
                program.close()
        found = Mark(question=question.name, earned=earned, out_of=question.marks, mistake=mistake)
        return Section(found, text, working)

    def _program(self, file: str) -> Program | None:
        """One process runs at a time, as they share a scratch folder."""
        for other, program in self.programs.items():
            if program and other != file:
                program.close()
        if file not in self.programs:
            program = Program(self.job.assignment, self.contents, file, self.job.policy)
            self.running.callback(program.close)
            try:
                program.start()
                self.programs[file] = program
                self.flags.about_loading(program)
            except CannotLoad as error:
                program.close()
                self.programs[file] = None
                self.flags.flag("unreadable", "{file} cannot be loaded: {error}", file=file, error=str(error))
        return self.programs[file]

    def _attempt(self, asked: QuestionCases, file: str) -> Attempt | None:
        program = self._program(file)
        if program is None or asked.question.function not in program.defined:
            return None
        run = QuestionRun(program, asked)
        run.take()
        return Attempt(file, run, is_delegated(run))

    def _explain(self, attempt: Attempt, text: Document, working: Document) -> str | None:
        run = attempt.run
        self._program(attempt.file)
        facts = {"function": run.question.function, "calls": ", ".join(ready_made_calls(run))}
        if attempt.is_delegated:
            self.flags.flag("ready-made", "{function} hands its job to {calls}", **facts)
            text.paragraph(
                "{function} hands its job to {calls}. The question asks you to write the algorithm yourself.",
                "fail",
                **facts,
            )
            return None
        if attempt.is_delegated is None:
            self.flags.flag(
                "ready-made", "{function} calls {calls}, perhaps only to compare: its marks are kept", **facts
            )
        self.flags.about_running(run)
        if run.is_right:
            return explain_success(run, text)
        if any(trial.crashed for trial in run.trials):
            _show_problems(run.program, text)
        return explain_failure(run, partial_credits(run), text, working)

    def _explain_absence(self, asked: QuestionCases, files: list[str], text: Document) -> None:
        function = asked.question.function
        text.paragraph("No function named {function} was found.", "fail", function=function)
        if programs := [program for file in files if (program := self.programs.get(file))]:
            self.flags.missing_function(function, programs, self.job.assignment)
        for program in programs:
            _show_problems(program, text)


def _show_problems(program: Program, text: Document) -> None:
    for problem in program.problems[:5]:
        text.paragraph("While your file was loading: {problem}", "warn", problem=problem)
