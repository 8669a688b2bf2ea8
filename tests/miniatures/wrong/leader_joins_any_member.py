"""An object joins a class when any member, not only its leader, is within the radius."""


def leader(dissimilarity, radius):
    labels = []
    for i, row in enumerate(dissimilarity):
        near = [j for j in range(i) if row[j] <= radius]
        labels.append(labels[near[0]] if near else i)
    return labels
