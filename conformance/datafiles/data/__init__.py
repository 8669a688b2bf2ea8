"""From a sheet to the `Data` of an exercise: points, or a table of dissimilarities.

Begin with `layouts.py`.
"""
