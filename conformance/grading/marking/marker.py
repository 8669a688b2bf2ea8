"""One submission, from its files to its marks, flags and feedback."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from ....reports.document import Document
from ....reports.grading.record import Mark, Marksheet
from ....reports.grading.student import Feedback, Section
from ....spec import InputError
from ....spec.core.wording import Sentence
from ...operations.core.working import Working
from ...protocol.connection import CannotLoad
from ..assignment import Assignment, Question
from ..labs import custom_marks
from ..labs.provided import with_provided
from ..sandbox.faults import Fault, MissingPackage
from ..sandbox.policy import Policy
from ..sandbox.program import Program
from ..submissions.contents import Contents
from .credit import Credit, Standing, credit_of, in_marks
from .delegation import is_delegated, ready_made_calls
from .explanation import explain, show_problems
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

    run: QuestionRun
    credit: Credit
    is_delegated: bool | None


def mark(job: Job, student: str, contents: Contents) -> Feedback:
    """Raises InputError for a fault of the teacher's, such as an error in an adapter."""
    marker = Marker(job, with_provided(contents, job.assignment.files.provided))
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
        """A fault of the machine, or of ours, leaves the question ungraded."""
        if asked.question.is_manual:
            section = self._blank(asked.question)
            why = section.text.words("the teacher marks this question")
            return _with_mark(section, ungraded=why, is_manual=True)
        try:
            return self._custom(asked) if asked.question.is_custom else self._graded(asked)
        except InputError:
            raise
        except Fault as fault:
            why = fault.why
            if isinstance(fault, MissingPackage):
                self.flags.flag("missing-package", "{why}", why=why)
        except Exception as error:  # whatever one answer provokes, the rest of the class is graded
            facts = {"function": asked.question.function, "error": repr(error)[:300]}
            why = Sentence("clusterspec failed on {function}: {error}", **facts)
            self.flags.flag("internal-error", "{why}", why=why)
        for program in filter(None, self.programs.values()):
            program.close()
        section = self._blank(asked.question)
        return _with_mark(section, ungraded=section.text.said(why))

    def _blank(self, question: Question) -> Section:
        nothing = Mark(question=question.name, earned=0, out_of=question.marks)
        return Section(nothing, Document(self.language), Document(self.language))

    def _graded(self, asked: QuestionCases) -> Section:
        question, section = asked.question, self._blank(asked.question)
        files = self._files(question)
        attempts = [each for file in files[:MOST_CANDIDATES] if (each := self._attempt(asked, file))]
        if not attempts:
            self._explain_absence(question, files, section.text)
            return section
        best = max(attempts, key=lambda attempt: attempt.credit.share)
        if len(attempts) > 1 or len(files) > MOST_CANDIDATES:
            self.flags.several_files(question.function, files, best.run.program.file)
        self.flags.about_ready_made(
            best.run.program.function_of(question), ready_made_calls(best.run), best.is_delegated
        )
        if not best.is_delegated:
            self.flags.about_running(best.run, has_marks=best.credit.share > 0)
        working = Working(self.language)
        mistake = explain(best.run, best.credit, section.text, working)
        section = section._replace(working=working)
        return _with_mark(section, earned=in_marks(best.credit, question.marks), mistake=mistake)

    def _custom(self, asked: QuestionCases) -> Section:
        question, section, files = asked.question, self._blank(asked.question), self._files(asked.question)
        programs = [each for file in files[:MOST_CANDIDATES] if (each := self._defining(question, file))]
        if not programs:
            self._explain_absence(question, files, section.text)
            return section
        outcomes = {each: custom_marks.outcomes_of(each, question, [*asked.examples]) for each in programs}
        marks = {
            each: custom_marks.earned(question, outcomes[each], len(asked.examples)) for each in programs
        }
        best = max(programs, key=marks.__getitem__)
        if len(programs) > 1:
            self.flags.several_files(question.function, files, best.file)
        custom_marks.explain(best, question, outcomes[best], section.text)
        return _with_mark(section, earned=marks[best])

    def _files(self, question: Question) -> list[str]:
        return self.contents.candidates(*question.functions)

    def _defining(self, question: Question, file: str) -> Program | None:
        program = self._program(file)
        return program if program and program.function_of(question) in program.defined else None

    def _program(self, file: str) -> Program | None:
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
        if not (program := self._defining(asked.question, file)):
            return None
        run = QuestionRun(program, asked)
        run.take()
        delegated = is_delegated(run)
        return Attempt(run, Credit(Standing.READY_MADE, 0) if delegated else credit_of(run), delegated)

    def _explain_absence(self, question: Question, files: list[str], text: Document) -> None:
        text.paragraph("No function named {function} could be loaded.", "fail", function=question.function)
        if programs := [program for file in files if (program := self.programs.get(file))]:
            self.flags.missing_function(question.function, programs, self.job.assignment)
        for program in programs:
            show_problems(program, text)


def _with_mark(section: Section, **fields: object) -> Section:
    return section._replace(mark=Mark.model_validate(section.mark.model_dump() | fields))
