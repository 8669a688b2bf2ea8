"""Forgets the root of the variance."""

import numpy as np


def standardize(points, scaling):
    if scaling == "z-score":
        return (points - points.mean(axis=0)) / points.var(axis=0)
    return (points - points.min(axis=0)) / np.ptp(points, axis=0)
