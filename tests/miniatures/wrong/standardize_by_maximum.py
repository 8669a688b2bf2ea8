"""Divides by the maximum, not by the range."""


def standardize(points, scaling):
    if scaling == "z-score":
        return (points - points.mean(axis=0)) / points.std(axis=0)
    return (points - points.min(axis=0)) / points.max(axis=0)
