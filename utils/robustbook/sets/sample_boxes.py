"""A box around each sample."""

import numpy as np
from numpy.typing import ArrayLike

from robustbook._arrays import Array, Mask, finite, nonnegative_number
from robustbook._limits import refuse_if_large
from robustbook.sets.balls import Ball


class SampleBoxes:
    """The closed boxes Z_1, …, Z_n around the rows of `centers`.

    Parameters
    ----------
    centers : array_like of shape (n, k)
    half_widths : float or array_like of shape (n, k)
        How far box i reaches from its center along axis j. One number makes cubes.

    Attributes
    ----------
    low
        The lower corner of each box, in a row of its own.
    high
        The upper corner of each box.

    Examples
    --------
    >>> SampleBoxes([[1], [2]], 1).covers([[0], [1.5], [4]]).tolist()
    [[True, True, False], [False, True, False]]
    """

    def __init__(self, centers: ArrayLike, half_widths: ArrayLike) -> None:
        centers = finite("centers", centers, ndim=2)
        reach = finite("half_widths", half_widths)
        if reach.shape not in ((), centers.shape):
            raise ValueError(
                f"half_widths must be one number or have shape {centers.shape}, "
                f"but has shape {reach.shape}"
            )
        nonnegative_number("half_widths", reach.min())
        self.low, self.high = centers - reach, centers + reach

    def covers(self, points: ArrayLike) -> Mask:
        """Return a table whose entry ``[i, m]`` says whether box i holds point m."""
        points = finite("points", points, ndim=2)
        n, k = self.low.shape
        if points.shape[1] != k:
            raise ValueError(
                f"points have {points.shape[1]} coordinates, but the boxes have {k}"
            )
        refuse_if_large("pairs of a box and a point", n * len(points), k)
        inside = (self.low[:, None] <= points) & (points <= self.high[:, None])
        return np.asarray(inside.all(axis=2))

    def corners(self) -> Array:
        """Return the corners, in an array of shape ``(n, 2**k, k)``."""
        n, k = self.low.shape
        refuse_if_large("corners", n * 2**k, k)
        upper = Ball(k, 1, norm=np.inf).vertices() > 0
        # Copying the stored ends keeps each corner in its box, whatever the rounding.
        return np.where(upper, self.high[:, None], self.low[:, None])
