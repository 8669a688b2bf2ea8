import pytest

from clusterspec.conformance.grading.marking import marker
from clusterspec.spec import InputError
from tests.conformance.grading.lab import KMEANS, RIGHT, WRONG, feedback, outcome, with_cah


def test_an_adapter_serves_a_class_that_takes_a_dataframe():
    source = """
import numpy as np

class Model:
    def __init__(self, k):
        self.k = k

    def fit(self, frame):
        centers = frame.sample(self.k).values
        for _ in range(100):
            labels = ((frame.values[:, None] - centers) ** 2).sum(-1).argmin(1)
            previous, centers = centers, np.array([frame.values[labels == j].mean(0) for j in range(self.k)])
            if np.allclose(previous, centers):
                break
        self.centers, self.classes = centers, {j: np.flatnonzero(labels == j) for j in range(self.k)}
"""
    adapter = """
import pandas

def adapter(Model, points, k):
    model = Model(k)
    model.fit(pandas.DataFrame(points))
    labels = {x: j for j, members in model.classes.items() for x in members}
    return model.centers, [labels[x] for x in range(len(points))]
"""
    assert outcome(source, KMEANS, function="Model", adapter=adapter) == (10, [])


def test_another_version_of_an_imported_module_is_flagged():
    main = {"main.py": "from tools import cah", "tools-1.py": RIGHT}
    assert outcome(main) == (10, [])
    assert (
        "several-files" in outcome(main | {"main.py": "import tools\ncah = tools.cah", "tools.py": WRONG})[1]
    )


def test_a_missing_package_leaves_the_question_ungraded():
    sheet = feedback(with_cah("import no_such_package\nreturn own(points)")).sheet
    assert "no_such_package" in sheet.marks[0].ungraded
    assert sheet.is_ungraded and sheet.has("missing-package")


def test_a_fault_of_ours_leaves_the_question_ungraded(monkeypatch):
    monkeypatch.setattr(marker, "credit_of", lambda run: 1 / 0)
    sheet = feedback(RIGHT).sheet
    assert "ZeroDivisionError" in sheet.marks[0].ungraded
    assert sheet.has("internal-error")


def test_a_typo_in_an_adapter_is_the_teachers_fault():
    with pytest.raises(InputError, match="adapter"):
        feedback(RIGHT, adapter="def adapter(cah, points):\n    return cah(pionts)")
