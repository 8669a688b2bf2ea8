"""What the operations beyond the course add to a run: R's forms, pictures, a series, and odd answers."""

from pathlib import Path

import numpy as np
import pytest

from clusterspec.conformance.cases import suite
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.reports.html import figures_of
from tests.conformance.diagnosis.sources import MINIATURES, editing
from tests.conformance.engines import failures, record_of, write
from tests.support import require
from tools.false_alarms.programs import PROGRAMS

pytestmark = pytest.mark.slow


def test_answers_in_the_forms_of_r_are_read():
    require("Rscript")
    record = record_of(Path(__file__).with_name("engine_beyond.R"))
    assert failures(record) == {}
    assert len({result.operation for result in record.results if result.status == "pass"}) == 7


@pytest.mark.parametrize(
    ("miniature", "field", "legend"),
    [
        ("dbscan_expands_through_borders", "edges", "wrong"),
        ("em_old_means", "covariances", "one standard deviation"),
        ("height_one_merge_too_many", "height", "the cut"),
    ],
)
def test_a_counterexample_is_drawn(miniature, field, legend):
    picture = record_of(MINIATURES / f"wrong/{miniature}.py").failures[0].counterexample.picture
    [figure] = figures_of(picture)
    assert getattr(picture, field) is not None and f">{legend}<" in figure


def test_components_that_always_start_equal_are_caught(tmp_path):
    source = editing("mixture")("np.full(k, 1 / k), starts,", "np.full(k, 1 / k), starts[[0] * k],")
    assert failures(record_of(write(tmp_path / "equal.py", source))).keys() == {"mixture.components"}


def spoiled(answer):
    """The answer with one part, or all of it, replaced by nonsense or by extreme numbers."""
    yield from (None, "ab", [], [[]], {}, [None] * 3, 1e308)
    parts = list(answer) if isinstance(answer, tuple) else None
    for factor in (0, -1, 1e-300, 1e150, 1e300, np.nan):
        if parts is None:
            yield np.multiply(answer, factor)
        for at, part in enumerate(parts or ()):
            yield (*parts[:at], np.multiply(part, factor), *parts[at + 1 :])


@pytest.mark.parametrize("name", PROGRAMS)
def test_any_answer_gets_a_verdict(name):
    operation = operations()[name]
    for case in suite(operation)[::17]:
        with np.errstate(over="ignore"):
            answers = list(spoiled(operation.reference(**case.arguments)))
        for answer in answers:
            verdict = operation.judge(answer, case.arguments, {}).verdict
            assert verdict or str(verdict.witness)
