"""How the steps of EM are marked."""

from dataclasses import dataclass

from ...cases import Case
from ..core.marking import Marking, Shelf
from .cases import densities_vanish

FITTED_MIXTURES = (
    Shelf("sklearn.mixture", r"\w*GaussianMixture"),
    Shelf("mclust", "Mclust|[em]step|me", "r"),
)


@dataclass(frozen=True, kw_only=True)
class MixtureMarking(Marking):
    ready_made: tuple[Shelf, ...] = FITTED_MIXTURES

    def hard_kinds(self, case: Case) -> list[str]:
        """The textbook's formula, which has no logarithms, breaks where the densities vanish."""
        kinds = super().hard_kinds(case)
        return list(dict.fromkeys([*kinds, "extreme-scales"])) if densities_vanish(case) else kinds
