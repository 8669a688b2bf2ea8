"""Listing partitions, and counting them. Both ask where the last point goes."""

from collections.abc import Iterator


def partitions(n: int, k: int) -> Iterator[list[list[int]]]:
    """Every partition of the points 0..n−1 into k non-empty clusters."""
    if n == k == 0:
        yield []
    elif 0 < k <= n:
        last = n - 1
        for others in partitions(n - 1, k - 1):
            yield [*others, [last]]
        for others in partitions(n - 1, k):
            for joined in others:
                yield [[*members, last] if members is joined else members for members in others]


def partition_count(n: int, k: int) -> int:
    """The last point is alone, or joins one of k clusters: S(n,k) = S(n−1,k−1) + k·S(n−1,k)."""
    row = [1] + [0] * k
    for _ in range(n):
        row = [0] + [row[j - 1] + j * row[j] for j in range(1, k + 1)]
    return row[k]
