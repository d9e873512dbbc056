"""One square-root Lasso: the fast method first, and the careful one if it fails."""

import numpy as np
from numpy.typing import ArrayLike

from robustbook._arrays import (
    Array,
    finite,
    nonnegative,
    real,
    same_order,
    sample_weights,
    vector,
)
from robustbook.solvers.lasso.active_set import active_set
from robustbook.solvers.lasso.gram import Gram
from robustbook.solvers.lasso.homotopy import homotopy
from robustbook.solvers.lasso.problem import PROMISED_GAP, Problem, loose
from robustbook.solvers.results import Fit, Fits, warn_if_loose

# The head start lowers the radii by this factor, until the support is this full.
# Beyond that, the active set takes longer than the homotopy.
STEP, FULL = 0.9, 0.7


def sqrt_lasso(
    X: ArrayLike,
    y: ArrayLike,
    radii: ArrayLike,
    *,
    fit_intercept: bool = False,
    sample_weight: ArrayLike | None = None,
) -> Fit:
    """Minimize ``‖y − Xw − b‖₂ + Σ c_j |w_j|``, and prove it.

    The dual problem maximizes yᵀu subject to ‖u‖₂ ≤ 1 and ``|X_jᵀu| ≤ c_j``, and to
    Σu = 0 if there is an intercept.

    Parameters
    ----------
    X : array_like of shape (n, d)
    y : array_like of shape (n,)
    radii : float or array_like of shape (d,)
        The radii c_j ≥ 0. A radius of zero leaves its weight unpenalized.
    fit_intercept : bool
        Whether to fit b, which is never penalized. Otherwise b = 0.
    sample_weight : array_like of shape (n,), optional
        A weight m_i ≥ 0 acts as m_i copies of the sample. The loss is then
        √(Σ m_i r_i²), and the dual's first constraint is Σ u_i² / m_i ≤ 1.

    Returns
    -------
    Fit
        Its `dual` is u, and its `gap` is at most 1e-9. Zero weights are exact. Of
        equal columns with equal radii, the first takes all the weight.

    Warns
    -----
    GapWarning
        If rounding keeps the gap above 1e-9.

    Examples
    --------
    >>> fit = sqrt_lasso([[1, 0], [0, 1], [0, 0]], [3, 5, 2], [1 / 3, 2 / 3])
    >>> fit.coef.round(6), round(fit.value, 6)
    (array([2., 3.]), 5.666667)
    >>> fit.dual.round(4)
    array([0.3333, 0.6667, 0.6667])
    """
    same_order(-1, X=X, radii=radii)
    same_order(0, X=X, y=y, sample_weight=sample_weight)
    X = real("X", X, ndim=2)  # `Problem` finds NaN and infinity, with one pass less
    y, radii = vector("y", y, len(X)), nonnegative("radii", radii, X.shape[1])
    if sample_weight is None:
        ones = np.ones(len(y)) if fit_intercept else None
        fit = solve(Problem(X, y, radii == 0, ones), radii)
        dual = fit.dual[0]
    else:
        # m copies of a row add as much to the squared loss as one row times √m.
        weights, dual = sample_weights(sample_weight, len(y)), np.zeros(len(y))
        counted = weights > 0
        root = np.sqrt(weights[counted])
        X, y = finite("X", X)[counted] * root[:, None], y[counted] * root
        fit = solve(Problem(X, y, radii == 0, root if fit_intercept else None), radii)
        dual[counted] = fit.dual[0] * root
    gap = float(fit.gap[0])
    warn_if_loose("sqrt_lasso", gap, PROMISED_GAP)
    intercept, value = float(fit.intercept[0]), float(fit.value[0])
    return Fit(fit.coef[0], intercept, value, dual, gap)


def solve(problem: Problem, radii: Array) -> Fits:
    """Return the certified fit, as the only row of a `Fits`."""
    data = Gram(problem.A, problem.target, problem.norms, many_fits=False)
    guess = active_set(data, radii, None)
    start = head_start(data, radii) if guess is None else None
    del data
    if guess is not None:
        w = guess.dense(len(radii))[None]
        fit = problem.certify(radii, w, problem.residuals(w) / (guess.sigma or 1))
        if not len(loose(fit)):
            return fit
    if start is not None:
        w, u = homotopy(problem.A, problem.target, radii, problem.norms, start)
        if not len(loose(fit := problem.certify(radii, w[None], u[None]))):
            return fit
    return solve_carefully(problem, radii)


def head_start(data: Gram, radii: Array) -> tuple[Array, float] | None:
    """Return a point far along the homotopy's path, if that path is long.

    The fit with the radii t·c is the path's point at λ = t‖r‖.
    """
    if data.max_support < 50:
        return None
    ratios = np.divide(np.abs(data.h), radii, out=np.zeros(len(radii)), where=radii > 0)
    scale, guess, start = ratios.max() / np.sqrt(data.yy), None, None
    while (scale := STEP * scale) > 1:
        if (guess := active_set(data, scale * radii, guess)) is None:
            break
        start = guess.dense(len(radii)), scale * guess.sigma
        if len(guess.support) > FULL * data.max_support:
            break
    return start


def solve_carefully(problem: Problem, radii: Array) -> Fits:
    """Like `solve`, by the homotopy alone."""
    w, u = homotopy(problem.A, problem.target, radii, problem.norms)
    fits = [problem.certify(radii, w[None], u[None])]
    # At a minimum of nearly zero, the last bits of the free weights decide the gap.
    while len(loose(fits[-1])) and len(fits) < 4:
        fits.append(problem.refine(radii, fits[-1]))
    return min(fits, key=lambda fit: fit.gap[0])
