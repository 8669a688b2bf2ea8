import re

import pytest

from tests.conformance.grading.lab import WRONG, feedback, with_cah

INERTIA = """
import numpy as np

def inertia(X, labels):
    centers = np.array([X[labels == j].mean(0) for j in range(labels.max() + 1)])
    total = ((X - X.mean(0)) ** 2).sum(1).mean()
    return ((X - centers[labels]) ** 2).sum(1).mean(), ((centers - X.mean(0)) ** 2).sum(1).mean(), total
"""
ASKED = {"function": "inertia", "operation": "inertia", "arguments": ["points", "labels"]}


def test_a_mistake_is_named_and_worked_on_a_small_input():
    result = feedback(WRONG)
    assert "WPGMA" in result.sheet.marks[0].mistake
    steps = [
        block.text for block in result.sections[0].working.blocks if "Step" in getattr(block, "text", "")
    ]
    assert steps == ["Step 1", "Step 2", "Step 3"]


def test_the_page_says_why_the_mark_is_what_it_is():
    result = feedback(WRONG)
    first = result.sections[0].text.blocks[0].text
    assert (
        f"but for one mistake, so it earns {result.sheet.total:g}, where a wrong answer can reach 5" in first
    )


def test_the_working_is_that_of_the_wrong_quantity_and_ends_at_the_right_value():
    section = feedback(INERTIA, ASKED).sections[0]
    right = re.search(r"The right value is ([\d.]*\d)", section.text.as_text())[1]
    working = section.working.as_text()
    assert "Between:" in working and "Within:" not in working
    assert float(re.search(r"sum +([\d.]+)", working)[1]) == pytest.approx(float(right), rel=0.01)


def test_the_call_that_is_shown_can_be_pasted_and_gives_the_answer_that_is_shown():
    call, answer = [
        block.text
        for block in feedback(INERTIA, ASKED).sections[0].text.blocks
        if getattr(block, "tone", "") == "code"
    ][:2]
    namespace = {}
    exec(INERTIA, namespace)
    assert eval(call, namespace) == pytest.approx(eval(answer))


def test_advice_is_shrunk():
    text = feedback(with_cah("assert abs(points).max() < 1e5\nreturn own(points)")).as_text()
    assert len(eval(re.search(r"cah\(np.array\((.*)\)\)", text)[1])) == 3


def test_a_wrong_height_is_worked_from_the_two_clusters():
    section = feedback(WRONG).sections[0]
    right = re.search(r"The right value is ([\d.]*\d)", section.text.as_text())[1]
    worked = re.search(r"That gives ([\d.]*\d)", " ".join(section.working.as_text().split()))[1]
    assert float(worked) == pytest.approx(float(right), rel=0.01)
