"""What a teacher starts from, and what the students are given."""

import re
import secrets
import textwrap
import tomllib
from importlib.resources import files
from pathlib import Path

from ...reports.files import write_atomically
from ...reports.language import translator
from ...spec import InputError
from .assignment import SEEDS, Assignment, Question, read_assignment
from .labs.custom import CUSTOM
from .labs.files import recorded_beside
from .labs.solution import job_for, main_file, recorded, require_full_marks, solution_of
from .languages.language import Function
from .languages.registry import PYTHON
from .marking.marker import Job
from .sandbox.confinement import strongest_isolation
from .sandbox.policy import Policy

TEMPLATES = files(str(__package__)) / "templates"
STRINGS = (r'"""(?:\\.|[^\\])*?"{3,5}', r"'''.*?'{3,5}", r'"(?:\\.|[^"\\])*"', r"'[^']*'")  # of TOML
STRING_OR_COMMENT = re.compile(rf"(?ms)(?P<string>{'|'.join(STRINGS)})|^[ \t]*#[^\n]*\n|[ \t]*#[^\n]*")


def write_assignment(path: Path, language: str) -> None:
    seed = f"seed = {secrets.randbelow(SEEDS):<21} # chooses the inputs: keep it from the students\n"
    text = _line_of("seed").sub(seed, (TEMPLATES / "assignment.toml").read_text(encoding="utf-8"))
    write_atomically(path, text.replace('"en"', f'"{language}"'))


def write_handout(path: Path, folder: Path) -> list[Path]:
    """The assignment without its seed and its solution, the files that it needs, and a starter."""
    assignment = read_assignment(path)
    if folder.resolve() == path.parent.resolve():
        raise InputError(f"the handout must go to another folder than that of {path}")
    if (solution := assignment.files.solution) and solution.is_relative_to(folder.resolve()):
        raise InputError(f"the solution is in {folder}, which the students get: keep it elsewhere")
    job = job_for(assignment, SEEDS, Policy(strongest_isolation(), assignment.memory_limit))
    require_full_marks(job)
    name, text = starter(assignment, path.name)
    handout = portable(path, path.name, job, "seed", "solution") | {name: text.encode()}
    for name, content in handout.items():
        write_atomically(folder / name, content)
    return [folder / name for name in handout if "/" not in name]


def portable(path: Path, name: str, job: Job, *hidden: str) -> dict[str, bytes]:
    """The assignment under this name and without these keys, and all that it then needs, by file."""
    text, lab = path.read_text(encoding="utf-8-sig"), job.assignment
    text = STRING_OR_COMMENT.sub(lambda found: found["string"] or "", text)  # comments are the teacher's
    heading, mark, questions = re.split(r"(?m)(^[ \t]*\[\[|\Z)", text, maxsplit=1)
    public = _line_of("|".join(hidden)).sub("", heading) + mark + questions
    if _keys_of(public) != _keys_of(text) - {*hidden}:
        raise InputError(f"{path}: write {' and '.join(hidden)} each on one line of its own, to be left out")
    needed = {name: public.encode(), **lab.files.provided}
    if lab.adapters:
        needed[lab.adapters] = lab.files.adapters.encode()
    if answers := recorded(job):
        needed[recorded_beside(Path(name)).name] = answers.encode()
    return needed


def _line_of(keys: str) -> re.Pattern[str]:
    return re.compile(rf"(?m)^[ \t]*[\"']?({keys})[\"']?[ \t]*=.*\n")


def _keys_of(text: str) -> set[str]:
    try:
        return set(tomllib.loads(text))
    except tomllib.TOMLDecodeError:
        return set()


def starter(assignment: Assignment, file_name: str) -> tuple[str, str]:
    """Its name and its text. It has the solution's signatures and docstrings, if there is a solution."""
    _, language, written = translator(assignment.language), PYTHON, {}
    if assignment.files.solution:
        contents = solution_of(assignment)
        language = contents.languages[main_file(contents)]
        written = {function.name: function for function in contents.functions(main_file(contents))}
    questions: dict[str, list[Question]] = {}
    for question in (each for each in assignment.questions if each.functions):
        name = next((name for name in question.functions if name in written), question.function)
        questions.setdefault(name, []).append(question)
    functions = [
        _stub(name, asked, written.get(name), assignment.language) for name, asked in questions.items()
    ]
    name = f"starter{language.suffix}"
    advice = _("Check your work with: {command}").format(command=f"clusterspec check {file_name} {name}")
    return name, language.starter(f"{assignment.title}\n{advice}", functions, assignment.has_frames)


def _stub(name: str, questions: list[Question], written: Function | None, language: str) -> Function:
    if written:
        return written._replace(documentation=written.documentation or _described(questions, language))
    arguments = enumerate(questions[0].arguments, start=1)
    parameters = tuple(each if isinstance(each, str) else f"constant_{place}" for place, each in arguments)
    return Function(
        name, ("*arguments",) if questions[0].adapter else parameters, _described(questions, language)
    )


def _described(questions: list[Question], language: str) -> str:
    _, question = translator(language), questions[0]
    own_form = _(CUSTOM.form.statement)
    if question.is_manual or question.is_custom:
        return own_form
    operation = question.signature.operation
    methods = ", ".join(method for each in questions for method in each.method)
    paragraphs = [
        " ".join(filter(None, [operation.name, methods and f"({methods})", question.metric])) + ".",
        _(operation.form.statement) if question.has_usual_form else own_form,
        *(_(clause.statement) for clause in operation.marked),
        *(f"{name} = {value}" for name, value in question.conventions.items()),
    ]
    return "\n\n".join(textwrap.fill(paragraph, 90) for paragraph in paragraphs)
