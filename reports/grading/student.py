"""One student's feedback, as a page, as text, and as Gradescope's results."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from ..document import Document
from ..pages import render
from .record import Mark, Marksheet, score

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
        """A suspicion is for the teacher alone."""
        return [flag.text for flag in self.sheet.flags if flag.kind != "suspicious"]

    def score(self, earned: float, out_of: float) -> str:
        return score(earned, out_of, self.language)

    def as_html(self) -> str:
        return render("grading/student.html", self.language, feedback=self)

    def as_text(self) -> str:
        parts = []
        for mark, text, _ in self.sections:
            title = f"{mark.question}: {self.score(mark.earned, mark.out_of)}"
            parts += [f"{title}\n{'=' * len(title)}", text.as_text()]
        total = f"{self.title}: {self.score(self.sheet.total, self.sheet.out_of)}"
        return "\n\n".join([*parts, *(f"! {note}" for note in self.notes), total])

    def as_gradescope(self) -> str:
        tests = [
            {
                "name": mark.question,
                "number": str(rank),
                "score": mark.earned,
                "max_score": mark.out_of,
                "status": "passed" if mark.earned == mark.out_of else "failed",
                "output": f"{text.as_text()}\n\n{working.as_text()}".strip()[:LONGEST_OUTPUT],
            }
            for rank, (mark, text, working) in enumerate(self.sections, start=1)
        ]
        return gradescope_results(self.sheet.total, "\n".join(self.notes), tests)


def gradescope_results(score: float, output: str, tests: list[dict[str, object]]) -> str:
    """The default format of the output is HTML, and ours holds what students wrote."""
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    return json.dumps({"score": score, "output": output, **formats, "tests": tests}, indent=1) + "\n"
