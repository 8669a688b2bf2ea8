def linkage_labels(dissimilarity, k, method):
    if method != "complete":
        raise NotImplementedError
    d = dissimilarity.tolist()
    groups = [[i] for i in range(len(d))]
    while len(groups) > k:
        gaps = []
        for a in range(1, len(groups)):
            for b in range(a):
                gaps.append((max(d[i][j] for i in groups[a] for j in groups[b]), a, b))
        _, a, b = min(gaps)
        groups[b] = groups[b] + groups[a]
        del groups[a]
    labels = [0] * len(d)
    for label, group in enumerate(groups):
        for i in group:
            labels[i] = label
    return labels
