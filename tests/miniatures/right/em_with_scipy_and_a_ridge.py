"""SciPy's densities, NumPy's weighted covariance, a ridge of 1e-4, and a start from slices of the cloud."""

import numpy as np
from scipy.special import softmax
from scipy.stats import multivariate_normal


def responsibilities(points, proportions, means, covariances):
    logs = [multivariate_normal(*each).logpdf(points) for each in zip(means, covariances, strict=True)]
    return softmax(np.transpose(logs) + np.log(proportions), axis=1)


def fitted(points, shares):
    ridge = 1e-4 * np.eye(points.shape[1])
    means = [np.average(points, axis=0, weights=each) for each in shares.T]
    return (
        shares.mean(axis=0),
        means,
        [np.cov(points.T, aweights=each, bias=True) + ridge for each in shares.T],
    )


def mixture_step(points, proportions, means, covariances):
    return fitted(points, responsibilities(points, proportions, means, covariances))


def mixture(points, k):
    model = fitted(points, np.eye(k)[points[:, 0].argsort().argsort() * k // len(points)])
    for _ in range(60):
        model = mixture_step(points, *model)
    return model
