"""Finding engines by name, through pluggy. Each is only named here, and imported in its own process."""

from importlib.util import find_spec

from ..spec.core.plugins import Engines, Offers, gather, hookimpl

__all__ = ["ADAPTERS", "BUILT_IN", "discover", "hookimpl"]

BUILT_IN = {
    "naive": "clusterspec.engines.naive",
    "vectorized": "clusterspec.engines.vectorized",
    "sorted-mst": "clusterspec.engines.sorted_mst",
}
ADAPTERS = {
    library: f"clusterspec.engines.adapters.{library}" for library in ("scipy", "sklearn", "fastcluster")
}


def discover() -> Offers[str]:
    """The `module` or `module:attribute` of each engine that has a name."""
    ours = Engines(BUILT_IN | {name: module for name, module in ADAPTERS.items() if find_spec(name)})
    return gather(
        "clusterspec_engines",
        ours,
        lambda offered: {str(name): str(target) for name, target in dict(offered).items()},
    )
