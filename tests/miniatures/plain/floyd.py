def shortest_paths(dissimilarity):
    d = dissimilarity.tolist()
    n = len(d)
    for via in range(n):
        for i in range(n):
            for j in range(n):
                if d[i][via] + d[via][j] < d[i][j]:
                    d[i][j] = d[i][via] + d[via][j]
    return d
