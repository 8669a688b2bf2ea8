from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("leader")
NEAR, TEST = "near[0]", "dissimilarity[i, leaders[j]] <= radius"
MOVING = """
import numpy as np

def leader(points, radius):
    labels = np.full(len(points), -1)
    for i, x in enumerate(points):
        gaps = [np.linalg.norm(x - points[labels == j].mean(axis=0)) for j in range(labels.max() + 1)]
        labels[i] = np.argmin(gaps) if gaps and min(gaps) <= radius else len(gaps)
    return labels
"""

WRONG = [
    ("last leader within", edited(NEAR, "near[-1]")),
    ("farthest leader", edited(NEAR, "max(near, key=lambda j: dissimilarity[i, leaders[j]])")),
    ("latest leader only", edited(TEST, f"{TEST} and j == len(leaders) - 1")),
    ("any member", miniature("leader_joins_any_member")),
    ("every member", edited(TEST, "dissimilarity[i, :i][np.equal(labels, j)].max() <= radius")),
    ("newest member", edited("labels.append(near[0])", "labels.append(near[0]); leaders[near[0]] = i")),
    ("mean of its cluster", MOVING),
    (
        "reverse order",
        edited(
            "in range(len(dissimilarity))",
            "in range(len(dissimilarity))[::-1]",
            "return labels",
            "return labels[::-1]",
        ),
    ),
    ("second pass", miniature("leader_second_pass")),
    ("with the unsquared radius", miniature("leader_squared_distance")),
    ("square of the radius", edited("<= radius", "<= radius**2")),
    ("2 times the radius", edited("<= radius", "<= 2 * radius")),
    ("first leader only", edited(TEST, f"{TEST} and j == 0")),
]
