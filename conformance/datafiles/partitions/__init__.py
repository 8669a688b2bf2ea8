"""From a file to the `Labels` of an answer. Begin with `layouts.py`."""
