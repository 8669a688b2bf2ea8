"""Is a table of merges a linkage of the data, and if not that one, which?"""

from dataclasses import replace
from functools import partial

import numpy as np

from ...reports.document import Document
from ...reports.figures import dendrogram_figure, points_figure
from ...reports.figures.heights import on_reported_scale, scale_of, scales_of, true_heights
from ...spec import Verdict
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Sentence
from ...spec.linkage import HEIGHT, WELL_FORMED
from ...spec.tree import read_tree
from ..datafiles import Data, Heights
from .advice import advise_on_linkage
from .claim import Judgement, LinkageClaim
from .outcome import tell_readings, tell_verdict


def verify_linkage(document: Document, claim: LinkageClaim, method: str | None) -> Verdict:
    data, merges = claim.data, claim.merges
    if merges.fault is not None:
        tell_readings(document, data, merges, first_point=merges.first_point)
        document.paragraph("FAIL: these merges are not a dendrogram of these points.", "fail")
        document.paragraph(
            "{clause}: {witness}.", "fail", clause=Sentence(WELL_FORMED.id), witness=merges.fault
        )
        return Verdict("fail", WELL_FORMED, merges.fault)
    tell_readings(document, data, merges, _precision(merges.heights), first_point=merges.first_point)
    judgement = _identify(document, claim) if method is None else _judge(document, claim, method)
    if judgement.verdict.failed:
        advise_on_linkage(document, claim, method)
    _draw(document, data, judgement)
    return judgement.verdict


def _judge(document: Document, claim: LinkageClaim, method: str) -> Judgement:
    judgement = claim.judge(method)
    verdict, scale = _on_the_scale_of_the_file(judgement.verdict, claim.data.n)
    tell_verdict(
        document,
        verdict,
        Sentence("this is a valid linkage: {method}", method=_described(method, judgement)),
        Sentence("this is not a valid linkage: {method}", method=Sentence(method)),
    )
    if verdict.failed and scale:
        document.paragraph("These numbers are on the scale {scale}.", "muted", scale=scale)
    if verdict.failed and judgement.conversion:
        document.paragraph(
            "The file was read {conversion}, and these numbers are converted to distances.",
            "muted",
            conversion=judgement.conversion,
        )
    heights = judgement.merges.heights
    if verdict.clause is HEIGHT and not _are_exact(heights):
        rounding = heights.rounding[int(judgement.steps_passed)]
        document.paragraph("This height was judged to within {rounding}.", "muted", rounding=rounding)
    return judgement


def _on_the_scale_of_the_file(verdict: Verdict, n: int) -> tuple[Verdict, str | None]:
    """Under Ward, centroid and median, give the witness on the scale that best fits the file's heights."""
    if (witness := verdict.witness) is None:
        return verdict, None
    return replace(verdict, witness=on_reported_scale(verdict, witness, n)), scale_of(verdict, witness)


def _identify(document: Document, claim: LinkageClaim) -> Judgement:
    """Try every method, and keep the one that holds longest."""
    judgements = {name: claim.judge_quickly(name) for name in claim.methods()}
    valid = [document.said(_described(name, each)) for name, each in judgements.items() if each.verdict]
    undecided = [each for each in judgements.values() if each.verdict.undecided]
    if valid:
        finding = Sentence("this is a valid linkage: {method}", method=document.words("; ").join(valid))
        document.paragraph("PASS: {finding}.", "pass", finding=finding)
    elif undecided:
        document.paragraph("UNDECIDED: {witness}.", "warn", witness=undecided[0].verdict.witness)
    else:
        document.paragraph("FAIL: no linkage gives these merges at these heights.", "fail")
    witnesses = {name: each.verdict.witness or Sentence("holds") for name, each in judgements.items()}
    document.grid(
        [document.words("linkage"), document.words("verdict")],
        [[document.words(name), document.said(witness)] for name, witness in witnesses.items()],
        worded=(0, 1),
    )
    return max(
        judgements.values(), key=lambda each: (bool(each.verdict), each.verdict.undecided, each.steps_passed)
    )


def _draw(document: Document, data: Data, judgement: Judgement) -> None:
    witness, tree = judgement.verdict.witness, read_tree(judgement.merges.table)
    better = witness.better if witness else None
    if witness and better and data.points is not None:
        document.figure(
            partial(points_figure, data.points, names=document.names, wrong=witness.wrong, better=better)
        )
    heights = true_heights(judgement.verdict, witness, tree.n) if witness else {}
    if not judgement.merges.heights.are_given:
        tree, heights = replace(tree, heights=np.arange(1.0, tree.n)), {}
    row = witness.step - 1 if witness and witness.step else None
    document.figure(
        partial(dendrogram_figure, tree, names=document.names, wrong_row=row, better=better, **heights)
    )


def _precision(heights: Heights) -> Sentence:
    least, most = float(heights.rounding.min()), float(heights.rounding.max())
    if not heights.are_given:
        return Sentence("no heights, so only the merges are judged")
    if _are_exact(heights):
        return Sentence("heights are taken as exact")
    if least == most:
        return Sentence("heights are judged to within {rounding}", rounding=most)
    return Sentence(
        "heights are judged each at its own precision, from {least} to {most}", least=least, most=most
    )


def _are_exact(heights: Heights) -> bool:
    return bool(heights.rounding.max() <= FLOAT64.margin(heights.values.max()))


def _described(method: str, judgement: Judgement) -> Sentence:
    described = Sentence(method)
    if (scales := scales_of(judgement.verdict)) and judgement.merges.heights.are_given:
        described = Sentence(
            "{method}, with heights as {scales}", method=described, scales=" = ".join(scales)
        )
    if judgement.conversion:
        return Sentence("{method}, {conversion}", method=described, conversion=judgement.conversion)
    return described
