import numpy as np


def closest_classes(dissimilarity, labels, method):
    summary = {"single": np.min, "complete": np.max, "average": np.mean}.get(method)
    if summary is None:
        raise NotImplementedError
    k = labels.max() + 1
    pairs = [(a, b) for a in range(k) for b in range(a + 1, k)]
    values = {(a, b): summary(dissimilarity[labels == a][:, labels == b]) for a, b in pairs}
    best = min(values, key=values.get)
    return *best, values[best]
