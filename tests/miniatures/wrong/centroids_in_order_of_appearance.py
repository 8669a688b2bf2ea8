"""Orders the rows by first appearance of each label instead of by label."""


def centroids(points, labels):
    groups = {}
    for point, label in zip(points.tolist(), labels, strict=False):
        groups.setdefault(label, []).append(point)
    return [[sum(column) / len(column) for column in zip(*group, strict=False)] for group in groups.values()]
