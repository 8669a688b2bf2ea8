"""Mistakes in drawing starts. Those in the chances show only over many draws."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ....spec.beyond import kmeans_starts
from ....spec.core.arrays import Floats, norms
from ....spec.core.wording import Sentence
from ...cases import Case
from ...cases.seeds import generator
from ..core.mistakes import Diagnosis, Experiment, Pattern, Slip, Symptom, only_breaks
from .cases import CORNERS, crowd_and_outlier

if TYPE_CHECKING:
    from ...diagnosis.evidence import Evidence

RUNS = 200  # on each cloud
FEW_POINTS = np.array([[1.0], [2.0], [4.0], [9.0]])


def _from_indices(raw: Any, points: Floats) -> Any:
    return points[raw] if np.ndim(raw) == 1 and np.asarray(raw).dtype.kind == "i" else raw


def _are_places_in_the_box(answer: Floats, points: Floats) -> bool:
    is_inside = (points.min(axis=0) <= answer) & (answer <= points.max(axis=0))
    return bool(is_inside.all() and norms(answer[:, None] - points).min() > 0)


def _draws(evidence: "Evidence", points: Floats, k: int = 2) -> Floats | None:
    """The starts under each of many seeds, if they are all possible."""
    seeds = generator("kmeans_starts/diagnosis", len(points)).integers(2**31, size=RUNS).tolist()
    arguments = {"points": points, "k": k, "method": evidence.method}
    trials = evidence.attempts(Case("", evidence.operation, arguments | {"seed": seed}) for seed in seeds)
    if len(trials) < RUNS or not all(trial.verdict for trial in trials):
        return None
    return np.array([trial.answer for trial in trials])


def _wrong_chances(evidence: "Evidence") -> Diagnosis | None:
    rng, method = generator("kmeans_starts/diagnosis", 0), str(evidence.method)
    clouds = [FEW_POINTS, crowd_and_outlier(rng, 8), crowd_and_outlier(rng, 40)]
    draws = [each for points in clouds if (each := _draws(evidence, points)) is not None]
    if len(draws) < len(clouds):
        return None
    samples, declared = list(zip(draws, clouds, strict=True)), evidence.examination.declared[False]

    def fit(method: str, power: int = 2) -> bool:
        trials = declared if power == 2 else {kmeans_starts.LOCAL_TRIALS.name: 1}
        return all(kmeans_starts.drawn_by_chance(*sample, method, trials, power) for sample in samples)

    if fit(method):
        return _wrong_third_start(evidence)
    if all((each == points[:2]).all() for each, points in samples):
        return Diagnosis(Sentence("it draws nothing, and takes the first points"), "no-work")
    if all((each == each[0]).all() for each in draws):
        return Diagnosis(Sentence("it draws the same starts whatever the seed"))
    if said := _certainty(samples):
        return Diagnosis(said)
    if fit("random"):
        return Diagnosis(Sentence("it draws evenly among the points, whatever their distances"))
    if fit("k-means++", power=1):
        return Diagnosis(Sentence("its chances follow the distances, and not their squares"))
    return Diagnosis(
        Sentence("on distinct points, its starts are possible, but their chances are wrong"), "observation"
    )


def _wrong_third_start(evidence: "Evidence") -> Diagnosis | None:
    draws, declared = _draws(evidence, CORNERS, k=3), evidence.examination.declared[False]
    if evidence.method != "k-means++" or draws is None:
        return None
    if kmeans_starts.drawn_by_chance(draws, CORNERS, "k-means++", declared):
        return None
    said = Sentence(
        "it draws two starts rightly, but not a third by its distance to the nearest start so far"
    )
    return Diagnosis(said)


def _certainty(samples: list[tuple[Floats, Floats]]) -> Sentence | None:
    """Something that happens in every draw, though it should be left to chance."""
    if all((draws[:, 0] == points[0]).all() for draws, points in samples):
        return Sentence("its first start is always the first point")
    if not any((draws == points[-1]).all(axis=2).any() for draws, points in samples):
        return Sentence("it never draws the last point")
    farthest = [points[norms(draws[:, :1] - points).argmax(axis=1)] for draws, points in samples]
    if all((draws[:, 1] == each).all() for (draws, _), each in zip(samples, farthest, strict=True)):
        return Sentence("its second start is always the point farthest from the first, and is not drawn")
    return None


MISTAKES = (
    Slip(Sentence("it returns the indices of the starts, and not their coordinates"), _from_indices),
    Pattern(
        Sentence("its starts lie within the range of the points, but are not points"), _are_places_in_the_box
    ),
    Experiment(_wrong_chances),
    Symptom(
        Sentence("its starts are points, but it may draw one twice"), only_breaks(kmeans_starts.DISTINCT)
    ),
)
