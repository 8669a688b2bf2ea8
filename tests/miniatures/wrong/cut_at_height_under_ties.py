"""Cuts at the height of merge n-k, so later rows that tie with it leave fewer than k classes."""


def cut(merges, k):
    n = len(merges) + 1
    groups = {i: [i] for i in range(n)}
    if k < n:
        level = max(row[2] for row in merges[: n - k])
        for step, (a, b, height, _) in enumerate(merges):
            if height > level:
                break
            groups[n + step] = groups.pop(int(a)) + groups.pop(int(b))
    owner = {i: name for name, group in groups.items() for i in group}
    return [owner[i] for i in range(n)]
