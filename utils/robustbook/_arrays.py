"""Turn what callers pass into float arrays, or say what is wrong with it."""

import math
from itertools import combinations
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

NORMS = (1, 2, np.inf)


def real(name: str, values: ArrayLike, ndim: int | None = None) -> Array:
    """Return `values` as a nonempty float array. It may be the caller's own."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("it holds complex ones")
        if getattr(getattr(values, "dtype", None), "kind", None) in ("m", "M"):
            raise TypeError("it holds dates or durations, whose unit would be lost")
        if np.ma.is_masked(values):
            raise TypeError("some entries are masked")
        if hasattr(values, "toarray"):
            raise TypeError("it is sparse, so pass its .toarray()")
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from None
    if ndim is not None and array.ndim != ndim:
        raise ValueError(
            f"{name} must be {ndim}-dimensional, but has shape {array.shape}"
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    return array


def finite(name: str, values: ArrayLike, ndim: int | None = None) -> Array:
    """Like `real`, and refuse NaN and infinity."""
    array = real(name, values, ndim)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity")
    return array


def vector(name: str, values: ArrayLike, size: int) -> Array:
    """Return `values` as a finite vector with `size` entries."""
    array = finite(name, values, ndim=1)
    if len(array) != size:
        raise ValueError(f"{name} has {len(array)} entries, but needs {size}")
    return array


def nonnegative(name: str, values: ArrayLike, size: int) -> Array:
    """Return `size` nonnegative numbers. A single number stands for all of them."""
    array = finite(name, values)
    if (array < 0).any():
        raise ValueError(f"{name} must not be negative, but holds {array.min():g}")
    return np.full(size, array) if array.ndim == 0 else vector(name, array, size)


def nonnegative_number(name: str, value: float) -> float:
    """Return `value` as one finite number that is at least zero."""
    return float(nonnegative(name, finite(name, value, ndim=0), 1)[0])


def positive_number(name: str, value: float) -> float:
    """Return `value` as one finite number above zero."""
    if (number := nonnegative_number(name, value)) == 0:
        raise ValueError(f"{name} must be positive, not 0")
    return number


def probability(name: str, value: float) -> float:
    """Return `value` as one number strictly between 0 and 1."""
    if not 0 < (number := float(real(name, value, ndim=0))) < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, not {value}")
    return number


def whole_number(name: str, value: float, least: int = 1) -> int:
    """Return `value` as an int of at least `least`. A float such as 1e6 counts."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or not least <= value < math.inf or value % 1:
        raise ValueError(
            f"{name} must be a whole number of at least {least}, not {value!r}"
        )
    return int(value)


def one_of(name: str, value: object, options: tuple[object, ...]) -> None:
    """Refuse a `value` that is not among the `options`."""
    if not np.isscalar(value) or value not in options:
        *others, last = ("np.inf" if each == np.inf else repr(each) for each in options)
        raise ValueError(f"{name} must be {', '.join(others)} or {last}, not {value!r}")


def same_order(axis: int, **arrays: object) -> None:
    """Refuse pandas objects whose labels along `axis` are the same, but reordered.

    Entries are matched by position, and the caller may expect a match by label.
    """
    labels = {k: list(v.axes[axis]) for k, v in arrays.items() if hasattr(v, "axes")}
    if len(labels) < 2:
        return
    for (one, these), (other, those) in combinations(labels.items(), 2):
        if these != those and set(these) == set(those):
            raise ValueError(
                f"{one} and {other} have the same labels in different orders. Put them "
                "in one order, or pass plain arrays to match them by position"
            )


def samples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return a matrix with a row for each sample, and the samples' labels."""
    same_order(0, X=X, y=y)
    X = finite("X", X, ndim=2)
    return X, vector("y", y, len(X))


def sample_weights(sample_weight: ArrayLike | None, n: int) -> Array:
    """Return how many times each of the n samples counts."""
    if sample_weight is None:
        return np.ones(n)
    weights = nonnegative("sample_weight", sample_weight, n)
    if not weights.any():
        raise ValueError("sample_weight is zero for every sample")
    return weights


def weights_for(X: ArrayLike, w: ArrayLike) -> Array:
    """Return `w` as a vector with an entry for each column of the matrix X."""
    same_order(-1, X=X, w=w)
    return vector("w", w, np.shape(X)[-1])


def signed_samples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Like `samples`, for a classifier: every label must be −1 or +1."""
    X, y = samples(X, y)
    if (other := y[np.abs(y) != 1]).size:
        raise ValueError(f"the labels y must be -1 or +1, but one is {other[0]:g}")
    return X, y
