"""Strong forms: the groups of objects that no run separates."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Integers


def strong_forms(labelings: ArrayLike) -> Integers:
    return np.unique(np.asarray(labelings), axis=1, return_inverse=True)[1].ravel()
