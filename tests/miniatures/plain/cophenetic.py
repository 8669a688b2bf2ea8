import numpy as np


def cophenetic(merges):
    n = len(merges) + 1
    members = [[i] for i in range(n)]
    u = np.zeros((n, n))
    for row in merges:
        left, right = members[int(row[0])], members[int(row[1])]
        u[np.ix_(left, right)] = row[2]
        u[np.ix_(right, left)] = row[2]
        members.append(left + right)
    return u
