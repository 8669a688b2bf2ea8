import numpy as np
from scipy.spatial.distance import cdist


def kmeans(X, k):
    centroids = X[np.random.choice(X.shape[0], k, replace=False)]
    while True:
        labels = np.argmin(cdist(X, centroids), axis=1)
        new_centroids = np.array([X[labels == i].mean(axis=0) for i in range(k)])
        if np.all(centroids == new_centroids):
            break
        centroids = new_centroids
    return centroids, labels


def cah(X):
    n = len(X)
    clusters = {i: [i] for i in range(n)}
    D = cdist(X, X)
    Z = []
    for step in range(n - 1):
        min_dist = np.inf
        keys = list(clusters)
        for i in range(len(keys)):
            for j in range(i + 1, len(keys)):
                d = D[np.ix_(clusters[keys[i]], clusters[keys[j]])].mean()
                if d < min_dist:
                    min_dist = d
                    a, b = keys[i], keys[j]
        clusters[n + step] = clusters[a] + clusters[b]
        del clusters[a], clusters[b]
        Z.append([a, b, min_dist, len(clusters[n + step])])
    return np.array(Z)
