"""Small inline SVG figures. They take the page's text color, and none needs color to be read."""

from .curves import curves_figure
from .dendrogram import dendrogram_figure
from .points import points_figure

__all__ = ["curves_figure", "dendrogram_figure", "points_figure"]
