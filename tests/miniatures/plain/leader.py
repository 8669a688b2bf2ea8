def leader(dissimilarity, radius):
    leaders, labels = [], []
    for i in range(len(dissimilarity)):
        near = [j for j in range(len(leaders)) if dissimilarity[i, leaders[j]] <= radius]
        if len(near) > 0:
            labels.append(near[0])
        else:
            labels.append(len(leaders))
            leaders.append(i)
    return labels
