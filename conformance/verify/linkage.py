"""Is a table of merges a linkage of the data, and if not that one, which?"""

from dataclasses import replace
from functools import partial

import numpy as np

from ...reports.document import Document
from ...reports.figures import dendrogram_figure, points_figure
from ...spec import Verdict
from ...spec.core.conventions import CENTROID_HEIGHTS, WEIGHTED_WARD_HEIGHTS
from ...spec.core.space import METRICS
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Sentence
from ...spec.linkage import CLOSEST_PAIR, WELL_FORMED
from ...spec.methods import METHODS
from ...spec.tree import read_tree
from ..datafiles import Merges
from .question import Question

MOST_COMPARED = 3000  # objects, up to which a failure is compared with the other linkages


def verify_linkage(document: Document, question: Question, method: str | None) -> Verdict:
    data, merges = question.data, question.merges
    document.names = data.names_from(merges.first_object)
    document.reading(data.source, data.notes_from(merges.first_object), data.warnings)
    document.reading(merges.source, [*merges.notes, *([] if merges.fault else [_precision(question)])])
    if merges.fault is not None:
        document.paragraph("FAIL: these merges are not a tree of these objects.", "fail")
        document.paragraph("{clause}: {witness}.", "fail", clause=WELL_FORMED.id, witness=merges.fault)
        return Verdict("fail", WELL_FORMED, merges.fault)
    if method is None:
        verdict = _identify(document, question)
    elif verdict := question.answer(method):
        document.paragraph(
            "PASS: this is a valid linkage: {method}.", "pass", method=_described(method, verdict, merges)
        )
    else:
        document.paragraph("FAIL: this is not a valid linkage: {method}.", "fail", method=method)
        _refute(document, verdict, data.n)
    if not verdict and data.n <= MOST_COMPARED:
        _advise(document, question, method)
    _draw(document, question, verdict)
    return verdict


def _refute(document: Document, verdict: Verdict, n: int) -> None:
    """Under Ward, centroid and median, give the witness on the scale that best fits the file's heights."""
    scales = _scales(verdict)
    if scales and verdict.witness and verdict.clause is CLOSEST_PAIR:
        scales = [scales[0].removeprefix("cumsum(").removesuffix(")") if "cumsum" in scales[0] else scales[0]]
        scale, facts = (WEIGHTED_WARD_HEIGHTS | CENTROID_HEIGHTS)[scales[0]], verdict.witness.facts
        scaled = {name: float(scale(facts[name], n)) for name in ("length", "better_length")}
        verdict = replace(verdict, witness=Sentence(verdict.witness.template, **facts | scaled))
    document.refutation(verdict)
    if scales:
        document.paragraph("These numbers are on the scale {scale}.", "muted", scale=scales[0])


def _identify(document: Document, question: Question) -> Verdict:
    verdicts = {name: question.quick_answer(name) for name in question.methods()}
    valid = [document.said(_described(name, v, question.merges)) for name, v in verdicts.items() if v]
    if valid:
        document.paragraph(
            "PASS: this is a valid linkage: {method}.", "pass", method=document.words("; ").join(valid)
        )
    else:
        document.paragraph("FAIL: no linkage gives these merges at these heights.", "fail")
    document.grid(
        [document.words("linkage"), document.words("verdict")],
        [
            [name, document.said(v.witness) if v.witness else document.words("holds")]
            for name, v in verdicts.items()
        ],
        worded=(0, 1),
    )
    return max(verdicts.values(), key=lambda v: v.witness.facts.get("step", 0) if v.witness else np.inf)


def _advise(document: Document, question: Question, method: str | None) -> None:
    """Say under what other reading the table would hold."""

    def valid(other: Question, among: list[str]) -> str:
        return ", ".join(name for name in other.methods() if name in among and other.answer(name))

    asked = list(METHODS) if method is None else [method]
    if names := valid(question, [name for name in METHODS if name not in asked]):
        document.paragraph("It is valid with --method {methods}.", "warn", methods=names)
        return
    readings = {
        f"--metric {metric}": replace(question, metric=metric)
        for metric in METRICS
        if metric != question.metric and question.data.points is not None
    }
    printing = question.merges.printing
    if printing is not None and printing.digits:
        decimals = max(0, printing.decimals)
        readings[f"--decimals {decimals}"] = replace(question, decimals=decimals)
    if not question.is_float32:
        readings["--float32"] = replace(question, is_float32=True)
    for option, other in readings.items():
        if names := valid(other, asked):
            document.paragraph("With {option}, it is valid: {methods}.", "warn", option=option, methods=names)
            return
    if printing is not None and (
        names := valid(replace(question, merges=replace(question.merges, printing=None)), asked)
    ):
        document.paragraph(
            "The merges are right, and only heights are wrong: {methods}.", "warn", methods=names
        )


def _draw(document: Document, question: Question, verdict: Verdict) -> None:
    facts = verdict.witness.facts if verdict.witness else {}
    better = (facts["c"], facts["d"]) if "c" in facts else None
    if better and question.data.points is not None:
        wrong = facts["a"], facts["b"]
        document.figure(
            partial(points_figure, question.data.points, names=document.names, wrong=wrong, better=better)
        )
    tree = read_tree(question.merges.table)
    if question.merges.printing is None:
        tree = replace(tree, heights=np.arange(1.0, tree.n))
    row = facts["step"] - 1 if "step" in facts else None
    document.figure(partial(dendrogram_figure, tree, names=document.names, wrong_row=row, better=better))


def _precision(question: Question) -> Sentence:
    if question.merges.printing is None:
        return Sentence("no heights, so only the merges are judged")
    rounding = float(np.max(question.rounding))
    if rounding > FLOAT64.margin(question.merges.table[:, 2].max()):
        return Sentence("heights are judged to within {rounding}", rounding=rounding)
    return Sentence("heights are taken as exact")


def _scales(verdict: Verdict) -> tuple[str, ...]:
    return verdict.conventions.get("ward_height") or verdict.conventions.get("centroid_height") or ()


def _described(method: str, verdict: Verdict, merges: Merges) -> Sentence:
    if (scales := _scales(verdict)) and merges.printing is not None:
        return Sentence("{method}, with heights as {scales}", method=method, scales=" = ".join(scales))
    return Sentence("{method}", method=method)
