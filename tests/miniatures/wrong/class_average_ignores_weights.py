"""The mean across two classes ignores the weights."""


def class_dissimilarity(dissimilarity, a, b, method, weights=None):
    if method not in ("single", "complete", "average"):
        raise NotImplementedError(method)
    across = [dissimilarity[i][j] for i in a for j in b]
    if method == "average":
        return sum(across) / len(across)
    return min(across) if method == "single" else max(across)
