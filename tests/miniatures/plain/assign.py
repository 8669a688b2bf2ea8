import math

CONVENTIONS = {"first_label": 0}


def assign(points, centers):
    labels = []
    for point in points.tolist():
        least, nearest = math.inf, 0
        for j in range(len(centers)):
            value = sum((x - c) ** 2 for x, c in zip(point, centers[j].tolist(), strict=True))
            if value < least:
                least = value
                nearest = j
        labels.append(nearest)
    return labels
