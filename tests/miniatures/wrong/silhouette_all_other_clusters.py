"""Takes b over all the other clusters at once."""

import numpy as np


def silhouette(points, labels):
    d = np.linalg.norm(points[:, None] - points, axis=2)
    values = []
    for x, label in enumerate(labels):
        own = d[x, labels == label]
        others = [d[x, labels == other] for other in set(labels) - {label}]
        if len(own) == 1:
            values.append(0)
            continue
        a = own.sum() / (len(own) - 1)
        b = np.concatenate(others).mean()
        values.append(0 if a == b else (b - a) / max(a, b))
    return values
