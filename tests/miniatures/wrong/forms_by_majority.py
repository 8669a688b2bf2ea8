"""Groups points that share a class in most runs instead of in all of them."""

import numpy as np


def strong_forms(labelings):
    runs = np.asarray(labelings)
    together = (runs[:, :, None] == runs[:, None, :]).mean(axis=0)
    return (together > 0.5).argmax(axis=1)
