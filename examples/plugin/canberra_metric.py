"""The Canberra distance, as a metric that works wherever the built-in ones do."""

from clusterspec.spec import Metric, hookimpl


def canberra(x, y):
    """A coordinate that is 0 in both points counts for nothing."""
    return sum(abs(a - b) / (abs(a) + abs(b)) for a, b in zip(x, y, strict=True) if a or b)


@hookimpl
def clusterspec_metrics():
    return [Metric("canberra", canberra, is_distance=True)]
