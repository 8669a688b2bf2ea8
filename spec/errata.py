"""Where the printed course is wrong. The clauses use the corrected forms."""

from typing import NamedTuple


class Erratum(NamedTuple):
    id: str
    printed: str
    right: str


E1 = Erratum("E1", "g(C) = Σ P(x)·x", "divide that sum by P(C)")
E2 = Erratum("E2", "between = Σ P(C)·‖g(C) − g(E)‖", "square the norm")
E3 = Erratum("E3", "within = Σ P(C)·I(C)", "within = Σ I(C), since I(C) is weighted already")
E4 = Erratum("E4", "Ward's index has ‖g(A) − g(B)‖ unsquared under its root", "square the norm")
E5 = Erratum("E5", "the median condition has strict inequalities", "they are not strict")
E6 = Erratum(
    "E6",
    "the index grows strictly with inclusion",
    "ties give equal heights; it is strict once nested clusters of equal height are fused",
)
E7 = Erratum("E7", "the global average criterion is average linkage", "it is another method")
E8 = Erratum(
    "E8",
    "slips in the definitions",
    "antisymmetry concludes x = y; singletons are the leaves; C(0,0) = 1; the count of partitions uses "
    "C(K,i) and non-empty clusters; for singletons, between is the total; the subdominant lies below d",
)
E9 = Erratum(
    "E9",
    "the slides' variances are sums of absolute distances to the means",
    "k-means minimizes squared distances, and only those add up to a constant",
)
