"""From the bytes of a file to a `Sheet` of cells. Nothing here knows about clustering.

Begin with `files.py`. It hands a file to `workbooks.py`, `arrays.py`, `printouts.py` or `delimited.py`.
"""
