"""A case depends on its id and the run's seed alone."""

import zlib

import numpy as np
from numpy.random import Generator


def generator(id: str, seed: int) -> Generator:
    return np.random.default_rng([seed, zlib.crc32(id.encode())])


def case_id(operation: str, method: str | None, name: str) -> str:
    return "/".join(filter(None, (operation, method, name)))
