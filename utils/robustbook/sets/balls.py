"""Balls of vectors, and balls of matrices."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from robustbook._arrays import (
    NORMS,
    Array,
    finite,
    nonnegative,
    nonnegative_number,
    one_of,
    vector,
    whole_number,
)
from robustbook._limits import refuse_if_large

# A point on the boundary stays a member although its norm was rounded up.
ROUNDING = 1 + 1e-9


@dataclass(frozen=True)
class Ball:
    """The vectors u with `dim` entries and ‖u‖ ≤ `radius`, in `norm` 1, 2 or ∞.

    Examples
    --------
    >>> Ball(2, radius=1, norm=1).contains([0.5, 0.6])
    False
    """

    dim: int
    radius: float
    norm: float = 2

    def __post_init__(self) -> None:
        nonnegative_number("radius", self.radius)
        whole_number("dim", self.dim)
        one_of("norm", self.norm, NORMS)

    def contains(self, u: ArrayLike) -> bool:
        """Say whether `u` is in the ball."""
        length = np.linalg.norm(vector("u", u, self.dim), self.norm)
        return bool(length <= self.radius * ROUNDING)

    def sample(self, rng: np.random.Generator) -> Array:
        """Draw a member: a Gaussian direction, and a uniform length."""
        direction = rng.normal(size=self.dim)
        length = self.radius * rng.uniform()
        return direction * (length / float(np.linalg.norm(direction, self.norm)))

    def vertices(self) -> Array:
        """Return the vertices, one in each row. A round ball has none, and raises."""
        if self.norm == 1 or self.dim == 1:
            refuse_if_large("vertices", 2 * self.dim, self.dim)
            return self.radius * np.vstack([np.eye(self.dim), -np.eye(self.dim)])
        if self.norm == 2:
            raise ValueError("a round ball has no vertices: in the plane, use polygons")
        refuse_if_large("vertices", 2**self.dim, self.dim)
        bits = (np.arange(2**self.dim)[:, None] >> np.arange(self.dim)) & 1
        return np.where(bits, -1.0, 1.0) * self.radius

    def polygons(self, sides: int) -> tuple[Array, Array]:
        """Return the vertices of a regular polygon inside a disk, and of one around."""
        if (self.dim, self.norm) != (2, 2):
            raise ValueError("polygons bracket only a disk, with dim=2 and norm=2")
        sides = whole_number("sides", sides, least=3)
        refuse_if_large("vertices", sides, 2)
        angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
        inner = self.radius * np.column_stack([np.cos(angles), np.sin(angles)])
        return inner, inner / np.cos(np.pi / sides)


class ColumnBalls:
    """The matrices Δ with `rows` rows whose column j has length at most ``radii[j]``.

    Examples
    --------
    >>> ColumnBalls(2, [5, 1]).project([[6, 0], [8, 0.5]]).tolist()
    [[3.0, 0.0], [4.0, 0.5]]
    """

    def __init__(self, rows: int, radii: ArrayLike) -> None:
        columns = len(finite("radii", radii, ndim=1))
        self.radii = nonnegative("radii", radii, columns).copy()
        self.shape = (rows, columns)

    def contains(self, delta: ArrayLike) -> bool:
        """Say whether `delta` is in the set."""
        lengths = np.linalg.norm(_matrix(delta, self.shape), axis=0)
        return bool(np.all(lengths <= self.radii * ROUNDING))

    def project(self, delta: ArrayLike) -> Array:
        """Return the nearest member: shorten each column that is too long."""
        delta = _matrix(delta, self.shape)
        return _shorten(delta, np.linalg.norm(delta, axis=0), self.radii)

    def sample(self, rng: np.random.Generator) -> Array:
        """Draw a member whose columns have their full length, in random directions."""
        directions = rng.normal(size=self.shape)
        return np.asarray(directions * self.radii / np.linalg.norm(directions, axis=0))


@dataclass(frozen=True)
class FrobeniusBall:
    """The matrices Δ of one `shape` whose squares sum to at most ``radius**2``."""

    shape: tuple[int, int]
    radius: float

    def __post_init__(self) -> None:
        nonnegative_number("radius", self.radius)

    def contains(self, delta: ArrayLike) -> bool:
        """Say whether `delta` is in the ball."""
        length = np.linalg.norm(_matrix(delta, self.shape))
        return bool(length <= self.radius * ROUNDING)

    def project(self, delta: ArrayLike) -> Array:
        """Return the nearest member."""
        delta = _matrix(delta, self.shape)
        return _shorten(delta, np.asarray(np.linalg.norm(delta)), self.radius)

    def sample(self, rng: np.random.Generator) -> Array:
        """Draw a member on the boundary, in a random direction."""
        direction = rng.normal(size=self.shape)
        return direction * (self.radius / float(np.linalg.norm(direction)))


def _matrix(delta: ArrayLike, shape: tuple[int, int]) -> Array:
    matrix = finite("delta", delta)
    if matrix.shape != tuple(shape):
        raise ValueError(f"delta has shape {matrix.shape}, but the set holds {shape}")
    return matrix


def _shorten(delta: Array, length: Array, radius: Array | float) -> Array:
    factor = np.divide(radius, length, out=np.ones_like(length), where=length > radius)
    return np.asarray(delta * factor)
