"""Divides by n − 1 and leaves a constant column as it is; cuts with <; gives the last closest pair alone."""

import numpy as np


def standardize(points, scaling):
    columns = []
    for column in points.T:
        origin, scale = (column.mean(), column.std(ddof=1))
        if scaling == "min-max":
            origin, scale = column.min(), np.ptp(column)
        columns.append((column - origin) / scale if np.ptp(column) else column)
    return np.transpose(columns)


def cut_at_height(merges, height):
    names = [f"point {x}" for x in range(len(merges) + 1)]
    members = [[x] for x in range(len(names))]
    for step, (a, b, level, _) in enumerate(merges):
        members.append(members[int(a)] + members[int(b)])
        for x in members[-1] if level < height else ():
            names[x] = f"step {step}"
    return names


def closest_classes(dissimilarity, labels, method):
    if method not in ("single", "complete"):
        raise NotImplementedError
    summary = np.min if method == "single" else np.max
    pairs = [(a, b) for a in range(labels.max(), 0, -1) for b in range(a)]
    return min(pairs, key=lambda pair: summary(dissimilarity[labels == pair[0]][:, labels == pair[1]]))
