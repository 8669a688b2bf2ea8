import numpy as np


def pairs(sizes):
    return float(np.sum(sizes * (sizes - 1) / 2))


def adjusted_rand(labelings):
    table = np.zeros(labelings.max(axis=1) + 1)
    np.add.at(table, tuple(labelings), 1)
    both, first, second = pairs(table), pairs(table.sum(axis=1)), pairs(table.sum(axis=0))
    expected = first * second / pairs(table.sum())
    return (both - expected) / ((first + second) / 2 - expected)
