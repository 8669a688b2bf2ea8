"""One student's feedback, as a page, as text, and as Gradescope's results."""

import json
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..document import Document
from ..pages import render
from .record import FOR_THE_TEACHER, Graded, Mark, Marksheet, score

LONGEST_OUTPUT = 20_000


class Section(NamedTuple):
    mark: Mark
    text: Document
    working: Document  # the failing input, step by step


@dataclass(frozen=True)
class Feedback:
    title: str
    language: str
    sheet: Marksheet
    sections: list[Section]

    @property
    def notes(self) -> list[str]:
        return _notes(self.sheet)

    def score(self, earned: float, out_of: float) -> str:
        return score(earned, out_of, self.language)

    def as_html(self) -> str:
        return self.as_graded().page

    def as_graded(self) -> Graded:
        explanations = [
            render("grading/explanation.html", self.language, text=text, working=working)
            for _, text, working in self.sections
        ]
        page = student_page(self.title, self.language, self.sheet, explanations)
        return Graded(sheet=self.sheet, page=page, explanations=explanations)

    def as_text(self) -> str:
        parts = []
        for mark, text, _ in self.sections:
            title = f"{mark.question}: {'?' if mark.ungraded else self.score(mark.earned, mark.out_of)}"
            parts += [f"{title}\n{'=' * len(title)}", *filter(None, [mark.ungraded, text.as_text()])]
        total = f"{self.title}: {self.score(self.sheet.total, self.sheet.out_of)}"
        return "\n\n".join([*parts, *(f"! {note}" for note in self.notes), total])

    def as_gradescope(self) -> str:
        tests = [_gradescope_test(rank, section) for rank, section in enumerate(self.sections, start=1)]
        return gradescope_results(self.sheet.total, "\n".join(self.notes), tests)


def student_page(title: str, language: str, sheet: Marksheet, explanations: list[str]) -> str:
    return render(
        "grading/student.html",
        language,
        title=title,
        sheet=sheet,
        notes=_notes(sheet),
        explanations=explanations,
        score=partial(score, language=language),
    )


def _notes(sheet: Marksheet) -> list[str]:
    return [flag.text for flag in sheet.flags if flag.kind not in FOR_THE_TEACHER]


def _gradescope_test(rank: int, section: Section) -> dict[str, object]:
    """Gradescope shows a test that has no score as a note."""
    mark, text, working = section
    test: dict[str, object] = {
        "name": mark.question,
        "number": str(rank),
        "status": "passed" if mark.earned == mark.out_of else "failed",
        "output": mark.ungraded or f"{text.as_text()}\n\n{working.as_text()}".strip()[:LONGEST_OUTPUT],
    }
    return test if mark.ungraded else test | {"score": mark.earned, "max_score": mark.out_of}


def gradescope_results(score: float, output: str, tests: list[dict[str, object]]) -> str:
    """The default format of the output is HTML, and ours holds what students wrote."""
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    visibility = "after_published"  # the tests show inputs that come from the secret seed
    results = {"score": score, "output": output, "visibility": visibility, **formats, "tests": tests}
    return json.dumps(results, indent=1) + "\n"
