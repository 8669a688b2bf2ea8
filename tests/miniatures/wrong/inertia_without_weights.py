"""Accepts weights and never uses them."""

import numpy as np


def inertia(points, labels, weights=None):
    own = np.array([points[labels == label].mean(axis=0) for label in labels])
    overall = points.mean(axis=0)

    def spread(gaps):
        return (gaps**2).sum() / len(points)

    return spread(points - own), spread(own - overall), spread(points - overall)
