import numpy as np


def dbscan(dissimilarity, radius, min_points):
    near = dissimilarity <= radius
    is_core = near.sum(axis=1) >= min_points
    labels = np.full(len(near), -1)
    for start in np.flatnonzero(is_core):
        if labels[start] == -1:
            labels[start], waiting = start, [start]
            while waiting:
                for y in np.flatnonzero(near[waiting.pop()] & (labels == -1)):
                    labels[y] = start
                    if is_core[y]:
                        waiting.append(y)
    return labels
