from tests.conformance.diagnosis.sources import editing, miniature

edited = editing("minimax")
COMPLETE = """
from clusterspec.engines import naive

def subdominant(dissimilarity):
    return naive.cophenetic(naive.linkage(dissimilarity=dissimilarity, method="complete"))
"""

WRONG = [
    ("least sum of steps, not", edited("np.maximum", "np.add")),
    ("through the last point", edited("range(len(u))", "range(len(u) - 1)")),
    ("ultrametric of complete linkage", COMPLETE),
    ("at most 4 steps", miniature("subdominant_four_steps_at_most")),
    ("largest step of the shortest path", miniature("subdominant_along_shortest_path")),
]
