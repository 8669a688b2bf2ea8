import numpy as np


def kmeans(X, k, max_iter=100):
    centroids = X[np.random.choice(len(X), k, replace=False)]
    for _ in range(max_iter):
        distances = np.linalg.norm(X[:, np.newaxis] - centroids, axis=2)
        labels = np.argmin(distances, axis=1)
        new_centroids = np.array([X[labels == i].mean(axis=0) for i in range(k)])
        if np.allclose(centroids, new_centroids):
            break
        centroids = new_centroids
    return centroids, labels


def cah(X):
    n = len(X)
    clusters = {i: [i] for i in range(n)}
    Z = []
    while len(clusters) > 1:
        best = None
        for a in clusters:
            for b in clusters:
                if a < b:
                    d = np.mean([np.linalg.norm(X[i] - X[j]) for i in clusters[a] for j in clusters[b]])
                    if best is None or d < best[0]:
                        best = (d, a, b)
        d, a, b = best
        clusters[n + len(Z)] = clusters.pop(a) + clusters.pop(b)
        Z.append([a, b, d, len(clusters[n + len(Z)])])
    return np.array(Z)
