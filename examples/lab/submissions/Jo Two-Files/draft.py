"""Model-written example. A first try, handed in beside the last."""

import numpy as np


def cah(points):
    pass
