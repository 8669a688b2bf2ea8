"""The teacher's solution: it answers the custom questions, and is graded before anyone else."""

import json
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from ....reports.grading.student import Feedback, Section
from ....spec import InputError
from ...cases.case import Arguments
from ...protocol.connection import CannotLoad
from ..assignment import Assignment, Question
from ..marking.marker import Job, mark
from ..marking.question_cases import question_cases
from ..sandbox.faults import Fault
from ..sandbox.policy import Policy
from ..sandbox.program import Program
from ..submissions.contents import Contents
from .custom import CUSTOM, Example, inputs, is_same
from .custom_marks import replies_to
from .provided import contents_of, with_provided

FEWEST_EXAMPLES = 5
RECORDED = TypeAdapter(dict[str, list[tuple[Arguments, object]]])


def job_for(assignment: Assignment, seed: int, policy: Policy) -> Job:
    """The solution is hidden from the sandbox, wherever it is kept."""
    if solution := assignment.files.solution:
        policy = policy._replace(private=(*policy.private, str(solution)))
    questions = [
        replace(asked, examples=_examples(assignment, asked.question, seed, policy))
        if asked.question.is_custom
        else asked
        for asked in question_cases(assignment, seed)
    ]
    return Job(assignment, questions, policy)


def solution_of(assignment: Assignment) -> Contents:
    path = assignment.files.solution
    assert path
    contents = contents_of({path.name: path.read_bytes()})
    if not contents.code:
        raise InputError(f"the solution {path} is no script or notebook that can be read")
    return contents


def main_file(contents: Contents) -> str:
    """A notebook comes before the scripts that it writes."""
    return min(contents.code, key=lambda name: name.endswith(contents.languages[name].suffix))


def falling_short(feedback: Feedback) -> list[Section]:
    """The questions that lack full marks, but for those that the teacher marks."""
    automatic = (each for each in feedback.sections if not each.mark.is_manual)
    return [each for each in automatic if each.mark.earned < each.mark.out_of]


def require_full_marks(job: Job) -> None:
    if not (path := job.assignment.files.solution):
        return
    feedback = mark(job, path.name, solution_of(job.assignment))
    if short := falling_short(feedback):
        report = replace(feedback, sections=short).as_text()
        raise InputError(f"the solution falls short of full marks: mend it, or the question.\n\n{report}")


def recorded(job: Job) -> str | None:
    """What stands in for the solution where it must not go: its answers to these inputs."""
    examples = {asked.question.name: asked.examples for asked in job.questions if asked.examples}
    return json.dumps(examples, default=lambda array: array.tolist()) if examples else None


def _examples(assignment: Assignment, question: Question, seed: int, policy: Policy) -> list[Example]:
    drawn = list(inputs(question.name, seed, question.columns, question.max_size, question.values.bounds))
    if question.check:
        examples = [Example(arguments) for arguments in drawn]
    elif assignment.files.solution:
        examples = _answered(assignment, question, drawn, policy)
    else:
        examples = _read(assignment, question)
    if len(examples) < FEWEST_EXAMPLES:
        raise InputError(f"the question {question.name!r} has too few inputs: widen its `values`")
    return examples


def _answered(
    assignment: Assignment, question: Question, drawn: list[Arguments], policy: Policy
) -> list[Example]:
    """An input on which the solution fails is not asked of the students."""
    contents, where = solution_of(assignment), f"the solution, on the question {question.name!r}"
    program = Program(
        assignment, with_provided(contents, assignment.files.provided), main_file(contents), policy
    )
    try:
        program.start()
        if not {*question.functions} & {*program.defined}:
            raise InputError(f"{where}: there is no {question.function}")
        replies, again = (replies_to(program, question, drawn, seed) for seed in (0, 1))
    except (CannotLoad, Fault) as error:
        raise InputError(f"{where}: {getattr(error, 'why', error)}") from None
    finally:
        program.close()
    if not all(is_same(one.answer, other.answer) for one, other in zip(replies, again, strict=False)):
        raise InputError(f"{where}: its answers depend on chance, so give the question a `check`")
    if len(failed := [reply for reply in replies if reply.kind != "answer"]) > len(replies) - FEWEST_EXAMPLES:
        raise InputError(f"{where}: {failed[0].message if failed else 'too few inputs'}")
    if all(reply.answer is None for reply in replies):
        raise InputError(f"{where}: it returns nothing to compare, so make the question `manual`")
    pairs = zip(drawn, replies, strict=False)
    return [Example(arguments, reply.answer) for arguments, reply in pairs if reply.kind == "answer"]


def _read(assignment: Assignment, question: Question) -> list[Example]:
    kinds = {argument.name: argument for argument in CUSTOM.arguments}
    try:
        examples = RECORDED.validate_python(json.loads(assignment.files.recorded or "{}"))[question.name]
        return [
            Example({name: kinds[name].typed(value) for name, value in arguments.items()}, expected)
            for arguments, expected in examples
        ]
    except (ValidationError, ValueError, KeyError):
        raise InputError(
            f"the custom question {question.name!r} needs a `solution`, a `check`, "
            "or the file of answers that came with the handout"
        ) from None
