"""How far each class is from the top of the hierarchy (section 6.2)."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from analyses.markov.steps import UNKNOWN, Integers


def depths(classes: int, child: Integers, parent: Integers) -> Integers:
    """The length of the shortest is-a path to a class with no parent; `UNKNOWN` if there is none.

    >>> depths(4, child=np.array([1, 2, 3, 3]), parent=np.array([0, 1, 2, 0])).tolist()
    [0, 1, 2, 1]
    """
    child, parent = child[child != parent], parent[child != parent]
    roots = np.setdiff1d(np.arange(classes), child)
    if not len(roots):
        return np.full(classes, UNKNOWN)
    ends = (parent.astype(np.int32), child.astype(np.int32))
    downwards = csr_array((np.ones(len(child)), ends), shape=(classes, classes))
    distance = dijkstra(downwards, indices=roots, unweighted=True, min_only=True)
    return np.where(np.isinf(distance), UNKNOWN, distance).astype(np.int64)
