import numpy as np


def kmeans(data, k, iterations=300):
    idx = np.random.choice(len(data), k, replace=False)
    centers = data[idx]
    for _ in range(iterations):
        dist = np.linalg.norm(data[:, np.newaxis] - centers, axis=2)
        groups = np.argmin(dist, axis=1)
        updated = np.array([data[groups == j].mean(axis=0) for j in range(k)])
        if np.allclose(centers, updated):
            break
        centers = updated
    return centers, groups


def average(data, first, second):
    total = 0
    for i in first:
        for j in second:
            total += np.linalg.norm(data[i] - data[j])
    return total / (len(first) * len(second))


def cah(data):
    members = [[i] for i in range(len(data))]
    alive = list(range(len(data)))
    merges = []
    for _ in range(len(data) - 1):
        smallest = np.inf
        for i in range(len(alive)):
            for j in range(i + 1, len(alive)):
                d = average(data, members[alive[i]], members[alive[j]])
                if d < smallest:
                    smallest = d
                    a, b = alive[i], alive[j]
        members.append(members[a] + members[b])
        alive.remove(a)
        alive.remove(b)
        alive.append(len(members) - 1)
        merges.append([a, b, smallest, len(members[-1])])
    return merges
