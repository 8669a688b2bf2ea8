"""What every kind of answer is told."""

from ...reports.document import Document
from ...spec import Verdict
from ...spec.core.wording import Sentence
from ..datafiles import Data, Reading


def tell_readings(
    document: Document, data: Data, answer: Reading, *more: Sentence, first_point: int = 1
) -> None:
    """Say how both files were read. From here on, points are called as in the answer."""
    document.names = data.names_from(first_point)
    document.reading(data.source, data.notes_from(first_point), data.warnings)
    document.reading(answer.source, [answer.layout, *answer.notes, *more])


def tell_verdict(document: Document, verdict: Verdict, if_right: Sentence, if_wrong: Sentence) -> None:
    if verdict:
        document.paragraph("PASS: {finding}.", "pass", finding=if_right)
    elif verdict.failed:
        document.paragraph("FAIL: {finding}.", "fail", finding=if_wrong)
        document.refutation(verdict)
    else:
        document.paragraph("UNDECIDED: {witness}.", "warn", witness=verdict.witness)
