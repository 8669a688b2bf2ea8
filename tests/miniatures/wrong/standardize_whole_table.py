"""Leaves out the axis."""

import numpy as np


def standardize(points, scaling):
    if scaling == "z-score":
        return (points - points.mean()) / points.std()
    return (points - points.min()) / np.ptp(points)
