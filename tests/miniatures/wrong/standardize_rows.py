"""Takes the wrong axis."""

import numpy as np


def standardize(points, scaling):
    if scaling == "z-score":
        return (points - points.mean(axis=1, keepdims=True)) / points.std(axis=1, keepdims=True)
    return (points - points.min(axis=1, keepdims=True)) / np.ptp(points, axis=1, keepdims=True)
