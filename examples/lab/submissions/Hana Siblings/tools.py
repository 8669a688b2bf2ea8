"""Model-written example. What lab3.py imports."""

import numpy as np


def distances(a, b):
    return np.linalg.norm(a[:, None] - b, axis=2)
