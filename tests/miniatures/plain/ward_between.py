import numpy as np

CONVENTIONS = {"ward_height": "delta"}


def class_dissimilarity(points, a, b, method, weights):
    if method != "ward":
        raise NotImplementedError
    points = points - points[0]
    pa, pb = weights[a].sum(), weights[b].sum()
    ga = weights[a] @ points[a] / pa
    gb = weights[b] @ points[b] / pb
    return pa * pb / (pa + pb) * np.sum((ga - gb) ** 2)
