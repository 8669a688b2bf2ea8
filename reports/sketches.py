"""What a terminal shows in place of a figure."""

from collections.abc import Sequence

from ..spec.tree import Tree


def dendrogram_sketch(tree: Tree, names: Sequence[str], heights: Sequence[str]) -> str:
    """The tree from its root down, with the height of each class."""

    def lines(node: int) -> list[str]:
        if node < tree.n:
            return [names[node]]
        (first, *firsts), (second, *seconds) = map(lines, tree.children[node - tree.n])
        return [
            heights[node - tree.n],
            *(f"├─ {first}", *(f"│  {line}" for line in firsts)),
            *(f"└─ {second}", *(f"   {line}" for line in seconds)),
        ]

    return "\n".join(lines(2 * tree.n - 2))


def shares_sketch(shares: dict[str, float], legend: tuple[str, str], width: int = 40) -> str:
    """A bar for each share, which it fills from the left."""
    margin = max(map(len, shares))
    bars = (f"{name:>{margin}}  {'█' * round(width * share):░<{width}}" for name, share in shares.items())
    return "\n".join([*bars, f"{'':{margin}}  █ {legend[0]}   ░ {legend[1]}"])
