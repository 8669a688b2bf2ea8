"""What a teacher starts from, and what the students are given."""

import re
import secrets
import textwrap
from importlib.resources import files
from pathlib import Path

from ...reports.files import write_atomically
from ...reports.language import translator
from ...spec import InputError
from .assignment import SEEDS, Assignment, Question, read_assignment

TEMPLATES = files(str(__package__)) / "templates"
SEED = re.compile(r"(?m)^[ \t]*[\"']?seed[\"']?[ \t]*=.*\n")


def write_assignment(path: Path, language: str) -> None:
    seed = f"seed = {secrets.randbelow(SEEDS):<21} # chooses the inputs: keep it from the students\n"
    text = SEED.sub(seed, (TEMPLATES / "assignment.toml").read_text(encoding="utf-8"))
    write_atomically(path, text.replace('"en"', f'"{language}"'))


def write_handout(path: Path, folder: Path) -> list[Path]:
    """The assignment without its seed, and a starter file."""
    assignment = read_assignment(path)
    text = path.read_text(encoding="utf-8-sig")
    heading, mark, questions = re.split(r"(\[\[|\Z)", text, maxsplit=1)
    handout = {
        folder / path.name: SEED.sub("", heading) + mark + questions,
        folder / "starter.py": starter(assignment, path.name),
    }
    if any(file.resolve() == path.resolve() for file in handout):
        raise InputError(f"the handout must go to another folder than that of {path}")
    for file, content in handout.items():
        write_atomically(file, content)
    return list(handout)


def starter(assignment: Assignment, file_name: str) -> str:
    _ = translator(assignment.language)
    advice = _("Check your work with: {command}").format(command=f"clusterspec check {file_name} starter.py")
    functions: dict[str, list[Question]] = {}
    for question in assignment.questions:
        functions.setdefault(question.function, []).append(question)
    heading = "\n".join(f"# {line}" for line in (*assignment.title.splitlines(), advice))
    stubs = (_stub(questions, assignment.language) for questions in functions.values())
    return "\n\n\n".join([f"{heading}\n\nimport numpy as np", *stubs]) + "\n"


def _stub(questions: list[Question], language: str) -> str:
    _, question = translator(language), questions[0]
    operation = question.signature.operation
    methods = ", ".join(method for each in questions for method in each.method)
    rules = [_(clause.statement) for clause in operation.marked]
    form = _("Its arguments and its answer are those that the text of the lab describes.")
    paragraphs = [
        " ".join(filter(None, [operation.name, methods and f"({methods})", question.metric])) + ".",
        form if question.adapter else _(operation.form.statement),
        *rules,
        *(f"{name} = {value}" for name, value in question.conventions.items()),
    ]
    text = "\n\n".join(textwrap.fill(paragraph, 90) for paragraph in paragraphs)
    arguments = "*arguments" if question.adapter else ", ".join(question.arguments)
    body = textwrap.indent(f'"""{text}\n"""\nraise NotImplementedError', "    ")
    return f"def {question.function}({arguments}):\n{body}"
