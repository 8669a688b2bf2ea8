def cut(merges, k):
    n = len(merges) + 1
    labels = list(range(n))
    for step in range(n - k):
        a, b = int(merges[step][0]), int(merges[step][1])
        for i in range(n):
            if labels[i] == a or labels[i] == b:
                labels[i] = n + step
    return labels
