"""Model-written example. A right k-means, as a class that works in the plane."""

import math
import random
from statistics import fmean


class KMeans:
    def __init__(self, k):
        self.k = k

    def fit(self, pairs):
        self.centers, previous = random.sample(pairs, self.k), None
        while self.centers != previous:
            previous, self.classes = list(self.centers), {}
            for i, pair in enumerate(pairs):
                nearest = min(range(self.k), key=lambda j: math.dist(pair, self.centers[j]))
                self.classes.setdefault(nearest, []).append(i)
            for j, members in self.classes.items():
                self.centers[j] = fmean(pairs[i][0] for i in members), fmean(pairs[i][1] for i in members)
