"""One norm-penalized SVM: run the interior-point method until a point is certified."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from robustbook._arrays import (
    NORMS,
    nonnegative,
    nonnegative_number,
    one_of,
    same_order,
    sample_weights,
    signed_samples,
)
from robustbook.solvers.results import Fit, warn_if_loose
from robustbook.solvers.svm.cones import Cone, LinearCone, RoundCone
from robustbook.solvers.svm.interior import Iterate, is_wide, iterates
from robustbook.solvers.svm.pooling import pooled_iterates, worthwhile
from robustbook.solvers.svm.problem import PROMISED_GAP, Problem

# Up to this many samples, an n×n system is quick enough for a second try.
SECOND_TRY = 2000


def norm_svm(
    X: ArrayLike,
    y: ArrayLike,
    radius: float,
    *,
    norm: float = 2,
    scale: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> Fit:
    """Minimize Σ max(0, 1 − y_i(wᵀx_i + b)) + c‖scale ∘ w‖_*, and prove it.

    The dual problem maximizes Σα subject to 0 ≤ α ≤ 1, αᵀy = 0 and
    ‖Xᵀ(α ∘ y) / scale‖ ≤ c. Where the scale is zero, so must the numerator be.

    Parameters
    ----------
    X : array_like of shape (n, d)
    y : array_like of shape (n,)
        The labels, each −1 or +1.
    radius : float
        The radius c ≥ 0.
    norm : {1, 2, inf}
        The norm that measures a move of a sample. The penalty is its dual norm, so
        ``norm=np.inf`` gives the ℓ₁ penalty, and exact zeros.
    scale : float or array_like of shape (d,), optional
        How far each feature can move, 1 by default. Zero leaves its weight free.
    sample_weight : array_like of shape (n,), optional
        A weight m_i ≥ 0 acts as m_i copies of the sample, and lets α_i reach m_i.

    Returns
    -------
    Fit
        Its `dual` is α, and its `gap` is at most 1e-8. The intercept is never
        penalized. If there are many minimizers, the fit is one from their midst.

    Warns
    -----
    GapWarning
        If rounding keeps the gap above 1e-8.

    Examples
    --------
    >>> X, y = [[4, 5], [-2, -3], [1, 1], [1, 1]], [1, -1, 1, -1]
    >>> fit = norm_svm(X, y, 1, norm=np.inf)
    >>> fit.coef.round(6), round(fit.intercept, 6), round(fit.value, 6)
    (array([0.  , 0.25]), -0.25, 2.25)
    """
    same_order(-1, X=X, scale=scale)
    same_order(0, X=X, sample_weight=sample_weight)
    X, y = signed_samples(X, y)
    n, d = X.shape
    radius = nonnegative_number("radius", radius)
    one_of("norm", norm, NORMS)
    radii = (
        np.full(d, radius) if scale is None else radius * nonnegative("scale", scale, d)
    )
    weights = sample_weights(sample_weight, n)
    counted = weights > 0
    if counted.all():
        fit = solve(Problem(X, y, weights, radii, norm))
    else:
        fit = solve(Problem(X[counted], y[counted], weights[counted], radii, norm))
        dual = np.zeros(n)
        dual[counted] = fit.dual
        fit = replace(fit, dual=dual)
    warn_if_loose("norm_svm", fit.gap, PROMISED_GAP)
    return fit


def solve(problem: Problem) -> Fit:
    """Return a certified fit, by the quickest method that finds one."""
    n, d = len(problem.y), len(problem.penalized)
    weights = problem.weights / problem.mean_weight

    def cone(rows: int) -> Cone:
        linear = problem.norm != 2 and d
        return LinearCone(d, shared=problem.norm == 1) if linear else RoundCone(d, rows)

    if worthwhile(problem.Z):
        for point in pooled_iterates(problem.Z, weights, cone, PROMISED_GAP / 100):
            if (fit := problem.certify(*point)).gap <= PROMISED_GAP / 2:
                return fit
    fit = best_of(problem, iterates(problem.Z, weights, cone(n)))
    # ZᵀDZ can drown the penalty in rounding. The n×n form never adds the two.
    if fit.gap > PROMISED_GAP and d and n <= SECOND_TRY and not is_wide(problem.Z):
        second = best_of(problem, iterates(problem.Z, weights, cone(n), wide=True))
        return min(fit, second, key=lambda fit: fit.gap)
    return fit


def best_of(problem: Problem, points: Iterator[Iterate]) -> Fit:
    """Return the first iterate that is certified, or else the best one."""
    best = None
    for point in points:
        # Rounding can spoil the later iterates, so none that might pass is skipped.
        if point.estimate <= 2 * PROMISED_GAP:
            fit = problem.certify(*point)
            if best is None or fit.gap < best.gap:
                best = fit
            if best.gap <= PROMISED_GAP / 2 or point.estimate < 1e-20:
                break
    return best or problem.certify(*point)
