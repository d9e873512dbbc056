"""pandas objects are matched by position, unless their labels say otherwise."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from robustbook.models import audit_linprog, robust_linprog, robust_regression
from robustbook.sets import Box, Ellipsoid
from robustbook.solvers import norm_svm, sqrt_lasso, sqrt_lasso_loo, sqrt_lasso_path

X = pd.DataFrame({"p": [1, 2, 4], "q": [3, 1, 1]}, index=["a", "b", "c"])
y = pd.Series([1, -1, 1], X.index)
ROWS, COLUMNS = pd.Series([4, 6, 9], X.index), pd.Series([0.5, 0.1], X.columns)
LP = -COLUMNS, X, ROWS

# Each call passes one of its labeled arguments through `f`.
CALLS = {
    "labels": lambda f: sqrt_lasso(X, f(y), 0.1).value,
    "radii": lambda f: sqrt_lasso(X, y, f(COLUMNS)).value,
    "weights": lambda f: sqrt_lasso(X, y, 0.1, sample_weight=f(ROWS)).value,
    "path": lambda f: sqrt_lasso_path(X, y, f(COLUMNS), [1]).coef,
    "leave one out": lambda f: sqrt_lasso_loo(X, y, f(COLUMNS)).coef,
    "scale": lambda f: norm_svm(X, y, 0.1, scale=f(COLUMNS)).value,
    "regression": lambda f: robust_regression(X, y, f(COLUMNS), norm=1).value,
    "polytope": lambda f: robust_regression(X, y, polytope=(f(X.T).T, [1] * 3)).value,
    "costs": lambda f: robust_linprog(f(-COLUMNS), X, ROWS).value,
    "limits": lambda f: robust_linprog(-COLUMNS, X, f(ROWS)).value,
    "box": lambda f: robust_linprog(*LP, uncertainty=Box(f(COLUMNS))).value,
    "box by row": lambda f: robust_linprog(*LP, uncertainty=Box(f(X))).value,
    "ellipsoid": lambda f: robust_linprog(*LP, uncertainty=Ellipsoid(f(X.T))).value,
    "solution": lambda f: audit_linprog(f(COLUMNS), *LP).cost,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_labels_in_one_order_change_nothing(call):
    assert call(lambda values: values) == pytest.approx(call(np.asarray))


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_labels_in_another_order_are_refused(call):
    with pytest.raises(ValueError, match="same labels in different orders"):
        call(lambda values: values.iloc[::-1])


@pytest.mark.parametrize(
    ("values", "cause"),
    [(np.ma.masked_equal(X.values, 2), "masked"), (sparse.csr_array(X), "sparse")],
)
def test_arrays_that_numpy_would_misread_are_refused(values, cause):
    with pytest.raises(ValueError, match=cause):
        sqrt_lasso(values, y, 0.1)
