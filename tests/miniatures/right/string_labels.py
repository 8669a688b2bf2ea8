"""Names its classes with strings."""


def cut(merges, k):
    n = len(merges) + 1
    names = [f"class {i}" for i in range(2 * n - k)]
    for step in reversed(range(n - k)):
        for child in merges[step][:2]:
            names[int(child)] = names[n + step]
    return names[:n]


def strong_forms(labelings):
    return ["/".join(map(str, column)) for column in zip(*labelings, strict=False)]


def leader(dissimilarity, radius):
    leaders, names = [], []
    for i, row in enumerate(dissimilarity):
        chief = next((j for j in leaders if row[j] <= radius), i)
        if chief == i:
            leaders.append(i)
        names.append(f"led by {chief}")
    return names
