"""Compares the squared distance with the unsquared radius."""


def leader(points, radius):
    leaders, labels = [], []
    for p in points:
        for j, q in enumerate(leaders):
            if ((p - q) ** 2).sum() <= radius:
                labels.append(j)
                break
        else:
            labels.append(len(leaders))
            leaders.append(p)
    return labels
