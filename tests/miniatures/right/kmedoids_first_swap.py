"""Takes the first swap that helps, and labels each point with the index of its medoid."""

import math

CONVENTIONS = {"kmedoids_algorithm": "pam", "max_size": 40}


def kmedoids(dissimilarity, k):
    def cost(medoids):
        return math.fsum(dissimilarity[medoids].min(axis=0))

    n, medoids = len(dissimilarity), list(range(k))
    while True:
        swaps = ([*medoids[:j], x, *medoids[j + 1 :]] for j in range(k) for x in range(n) if x not in medoids)
        if (better := next((each for each in swaps if cost(each) < cost(medoids)), None)) is None:
            return medoids, [x if x in medoids else min(medoids, key=dissimilarity[x].item) for x in range(n)]
        medoids = better
