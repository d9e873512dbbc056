"""Moves of a whole data set, in which the samples share one atom."""

import itertools
import math

import numpy as np
from numpy.typing import ArrayLike

from robustbook._arrays import Array, finite, whole_number
from robustbook._limits import refuse_if_large


def shared_moves(points: ArrayLike, n: int, *, parts: int = 1) -> Array:
    """List the ways in which `n` samples can share one budget of moves.

    The budget is cut into equal parts, and these are dealt out to the samples. A sample
    that holds the share θ moves by θ times one of the `points`.

    Parameters
    ----------
    points
        Members of the atom U₀, one in each row, such as the vertices of a ball.
    n
        The number of samples.
    parts
        With one part a single sample moves, and the list lies in U⁻. With more, it is a
        grid in U⁺. More than 20 million numbers are refused.

    Returns
    -------
    numpy.ndarray
        The matrices Δ, stacked along the first axis. Row i of each moves sample i.

    Examples
    --------
    >>> shared_moves([[4]], n=2, parts=2)[:, :, 0].tolist()
    [[4.0, 0.0], [2.0, 2.0], [0.0, 4.0]]
    """
    points = finite("points", points, ndim=2)
    n, parts = whole_number("n", n), whole_number("parts", parts)
    k, d = points.shape
    # Choose j samples, split the parts among them, and give each of them a point.
    count = sum(
        math.comb(n, j) * math.comb(parts - 1, j - 1) * k**j
        for j in range(1, min(n, parts) + 1)
    )
    refuse_if_large("moves", count, n * d)

    blocks = []
    for holders in itertools.combinations_with_replacement(range(n), parts):
        moved, held = np.unique(holders, return_counts=True)
        picks = list(itertools.product(range(k), repeat=len(moved)))
        block = np.zeros((len(picks), n, d))
        block[:, moved] = points[picks] * (held / parts)[:, None]
        blocks.append(block)
    return np.concatenate(blocks)
