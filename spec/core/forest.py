"""Union-find: which cluster a point is in, as clusters are joined one pair at a time."""


class Forest:
    """The points are the clusters 0..n−1, and each join makes the next cluster."""

    def __init__(self, n: int) -> None:
        self.parents, self.sizes = list(range(n)), [1] * n

    def cluster_of(self, point: int) -> int:
        parents, node = self.parents, point
        while parents[node] != node:
            parents[node] = parents[parents[node]]  # which shortens the way for the next time
            node = parents[node]
        return node

    def join(self, x: int, y: int) -> tuple[int, int] | None:
        """Join the clusters of two points, and give them. None if they are one already."""
        a, b = self.cluster_of(x), self.cluster_of(y)
        if a == b:
            return None
        self.parents[a] = self.parents[b] = len(self.parents)
        self.parents.append(len(self.parents))
        self.sizes.append(self.sizes[a] + self.sizes[b])
        return a, b
