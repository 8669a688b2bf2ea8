"""Takes the largest step of the shortest path instead of the least largest step."""

import numpy as np


def subdominant(dissimilarity):
    length, step = dissimilarity.copy(), dissimilarity.copy()
    for via in range(len(length)):
        through = length[:, via, None] + length[via]
        better = through < length
        step = np.where(better, np.maximum(step[:, via, None], step[via]), step)
        length = np.where(better, through, length)
    return step
