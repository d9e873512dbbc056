"""The errors that may be added to a row of a linear program.

A row is the d coefficients of one constraint, or the d costs. A set with d + 1
coordinates also moves the constraint's right-hand side, by its last coordinate.
"""

from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from robustbook._arrays import NORMS, finite, one_of, vector


@dataclass(frozen=True, eq=False)
class Box:
    """Every entry may be off by its `deviation`, all at the same time.

    Parameters
    ----------
    deviation
        One number for all coefficients, a vector with an entry for each, or a matrix,
        dense or sparse, with one such vector for each row that the set is put on.
    relative
        Read `deviation` as a fraction of each entry's size. Zeros then stay zero.

    Examples
    --------
    >>> Box(0.001, relative=True)  # every nonzero may be off by 0.1%
    Box(deviation=0.001, relative=True)
    """

    deviation: ArrayLike
    _: KW_ONLY
    relative: bool = False

    def __post_init__(self) -> None:
        _require_size("deviation", self.deviation, (0, 1, 2))


@dataclass(frozen=True, eq=False)
class Budget:
    """At most `gamma` entries of a row are off, each by at most its `deviation`.

    The errors are deviation_j · u_j, with every ``|u_j| ≤ 1`` and ``Σ|u_j| ≤ gamma``.

    Parameters
    ----------
    deviation, relative
        As for `Box`.
    gamma
        One budget, or one for each row that the set is put on. A fraction lets one
        more entry move part of the way.

    Examples
    --------
    >>> Budget([1, 2, 3], gamma=1.5).gamma
    1.5
    """

    deviation: ArrayLike
    gamma: ArrayLike
    _: KW_ONLY
    relative: bool = False

    def __post_init__(self) -> None:
        _require_size("deviation", self.deviation, (0, 1, 2))
        _require_size("gamma", self.gamma, (0, 1))


@dataclass(frozen=True, eq=False)
class NormBall:
    """The errors deviation_j · u_j with ‖u‖ ≤ `radius`, in `norm` 1, 2 or ∞.

    `deviation` and `relative` are as for `Box`. For errors that move together, use
    `Ellipsoid`.

    Examples
    --------
    >>> NormBall(0.01, radius=3, relative=True).norm
    2
    """

    deviation: ArrayLike
    radius: float = 1
    _: KW_ONLY
    norm: float = 2
    relative: bool = False

    def __post_init__(self) -> None:
        _require_size("deviation", self.deviation, (0, 1, 2))
        _require_ball(self.radius, self.norm)


@dataclass(frozen=True, eq=False)
class Ellipsoid:
    """The errors Qu with ‖u‖ ≤ `radius`.

    Parameters
    ----------
    Q
        A matrix, dense or sparse, with a row for each coefficient and a column for
        each source of error. For errors with a covariance matrix, its Cholesky factor.
    radius
        The largest length of u.
    norm
        With 1 or ∞ in place of 2, the set is the image of a diamond or of a cube.

    Examples
    --------
    >>> Ellipsoid([[1], [-1]], radius=0.1).radius  # one rises as the other falls
    0.1
    """

    Q: ArrayLike
    radius: float = 1
    _: KW_ONLY
    norm: float = 2

    def __post_init__(self) -> None:
        _entries("Q", self.Q, (2,))
        _require_ball(self.radius, self.norm)


@dataclass(frozen=True, eq=False)
class Polyhedron:
    """The errors u with Du ≤ e, for a dense or sparse matrix `D`.

    The set may be unbounded, but not empty. If the inequalities describe the row
    itself and not its error, write zeros for that row in the linear program.

    Examples
    --------
    >>> Polyhedron([[-1, 0], [0, -1], [1, 1]], [0, 0, 1]).e  # a triangle
    [0, 0, 1]
    """

    D: ArrayLike
    e: ArrayLike

    def __post_init__(self) -> None:
        _entries("D", self.D, (2,))
        vector("e", self.e, np.shape(self.D)[0])


def _entries(name: str, values: ArrayLike, ndims: tuple[int, ...]) -> ArrayLike:
    """Return the stored entries of a dense or sparse array, after checking them."""
    if sparse.issparse(values):
        entries = finite(name, np.append(sparse.coo_array(values).data, 0))
    else:
        entries = finite(name, values)
    if np.ndim(values) not in ndims:
        kinds = " or ".join(("a number", "a vector", "a matrix")[k] for k in ndims)
        raise ValueError(f"{name} must be {kinds}, but has shape {np.shape(values)}")
    return entries


def _require_size(name: str, values: ArrayLike, ndims: tuple[int, ...]) -> None:
    least = float(np.min(_entries(name, values, ndims)))
    if least < 0:
        raise ValueError(
            f"{name} holds {least:g}, which makes the set empty: "
            "use a positive number, or 0 for no error"
        )


def _require_ball(radius: float, norm: float) -> None:
    _require_size("radius", radius, (0,))
    one_of("norm", norm, NORMS)
