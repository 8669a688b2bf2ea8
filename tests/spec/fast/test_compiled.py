import subprocess
import sys

import numpy as np

from clusterspec.spec.fast.compiled import compiled

SMALL_WORK = """
import sys
import numpy as np
from clusterspec import spec
from clusterspec.engines import sorted_mst, vectorized

points = np.random.default_rng(0).normal(size=(400, 2))
assert spec.check_spanning_tree(sorted_mst.spanning_tree(points), points)
assert spec.check_kmeans(points, *vectorized.kmeans(points, k=5, seed=0))
for method in "single", "average", "ward", "median":
    assert spec.check_linkage(vectorized.linkage(points, method=method), method, points)
assert spec.check_spanning_tree([(x, x + 1) for x in range(3999)], np.arange(4000))
assert "numba" not in sys.modules
"""


def test_small_inputs_never_load_numba():
    subprocess.run([sys.executable, "-c", SMALL_WORK], check=True)


def test_a_loop_whose_code_cannot_be_kept_is_still_compiled():
    loop = compiled(eval(compile("lambda values: values.sum()", "/no/such/folder/loop.py", "eval")))
    assert loop(np.arange(4)) == 6
    assert loop.signatures
