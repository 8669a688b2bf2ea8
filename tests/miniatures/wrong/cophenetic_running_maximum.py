"""Uses the greatest height below the least common class, which differs under inversions."""

import numpy as np


def cophenetic(merges):
    n = len(merges) + 1
    members, top, u = [[i] for i in range(n)], [0.0] * n, np.zeros((n, n))
    for a, b, height, _ in merges:
        a, b = int(a), int(b)
        top.append(max(height, top[a], top[b]))
        u[np.ix_(members[a], members[b])] = top[-1]
        members.append(members[a] + members[b])
    return u + u.T
