"""Validate what an estimator is given, and hand tables back in the form they came in.

scikit-learn does the checking. This module adds the cases where its message would not
name the cause, or where it would change the type of the labels.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, is_regressor
from sklearn.utils.validation import check_is_fitted, validate_data

from robustbook._arrays import Array, same_order, sample_weights, vector


def features(model: BaseEstimator, X: ArrayLike) -> Array:
    """Return X as floats, if it has the columns that `model` was fitted to."""
    check_is_fitted(model)
    _check_columns(X)
    return np.asarray(validate_data(model, X, dtype=np.float64, reset=False))


def labeled(
    model: BaseEstimator,
    X: ArrayLike,
    y: ArrayLike,
    sample_weight: ArrayLike | None,
    *,
    reset: bool,
) -> tuple[Array, NDArray[Any], Array]:
    """Return the features, the labels and the weights. `reset` records the columns."""
    if not reset:
        check_is_fitted(model)
    same_order(0, X=X, y=y, sample_weight=sample_weight)
    _check_columns(X)
    rows, labels = validate_data(
        model, X, _plain_labels(y), dtype=np.float64, reset=reset
    )
    if is_regressor(model):
        labels = vector("y", labels, len(rows))
    # scikit-learn also passes objects that can do nothing but become an array.
    weights = None if sample_weight is None else np.asarray(sample_weight)
    return rows, labels, sample_weights(weights, len(rows))


def like(X: Any, values: Array) -> Any:
    """Give `values` the index and the columns of X, if that is a pandas DataFrame."""
    if not _is_frame(X):
        return values
    return type(X)(values, index=X.index, columns=X.columns)


def _is_frame(X: Any) -> bool:
    return hasattr(X, "iloc") and hasattr(X, "columns")


def _check_columns(X: Any) -> None:
    """Name the column of a DataFrame that cannot become floats."""
    for name, column in X.items() if _is_frame(X) else ():
        if column.dtype.kind in "biufc":
            continue
        if not _holds_numbers(column.dropna()):
            raise ValueError(
                f"X must hold numbers, but its column {name!r} has text or dates. "
                "Encode it as numbers, or drop it."
            )
        if column.hasnans:
            raise ValueError(f"X contains NaN or pd.NA in its column {name!r}")


def _holds_numbers(column: Any) -> bool:
    try:
        column.astype(object).astype(float)
    except (TypeError, ValueError):
        return False
    return True


def _plain_labels(y: Any) -> Any:
    """Make the labels an array here, since scikit-learn would change their type."""
    if y is None or hasattr(y, "toarray"):
        return y  # scikit-learn has the right message for each
    labels = np.asarray(y)
    if isinstance(y, list | tuple) and len({isinstance(v, str) for v in y}) > 1:
        labels = np.array(y, dtype=object)  # or a NaN among words would become "nan"
    if hasattr(y, "isna"):
        missing = bool(np.asarray(y.isna()).any())
    else:
        missing = labels.dtype == object and any(v is None for v in labels.flat)
    if missing:
        raise ValueError("y holds NaN or another missing value")
    return labels
