"""Treats a zero entry as not yet set, so points merged at height zero get a later height."""

from itertools import combinations


def cophenetic(merges):
    n = len(merges) + 1
    u = [[0.0] * n for _ in range(n)]
    leaves = {i: [i] for i in range(n)}
    for new, row in enumerate(merges, n):
        leaves[new] = leaves.pop(int(row[0])) + leaves.pop(int(row[1]))
        for i, j in combinations(leaves[new], 2):
            if not u[i][j]:
                u[i][j] = u[j][i] = row[2]
    return u
