"""Ward's cost uses the weights in its factor but not in the means."""


def class_dissimilarity(points, a, b, method, weights):
    if method != "ward":
        raise NotImplementedError(method)
    pa, pb = weights[a].sum(), weights[b].sum()
    gap = points[a].mean(axis=0) - points[b].mean(axis=0)
    return pa * pb / (pa + pb) * gap.dot(gap)
