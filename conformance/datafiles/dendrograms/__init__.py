"""From a file to the `Merges` of an answer. Begin with `layouts.py`."""
