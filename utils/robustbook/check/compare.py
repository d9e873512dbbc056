"""Comparisons, and the controls that turn them around."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from robustbook._arrays import Array, Mask, nonnegative_number
from robustbook._records import LOG_VARIABLE, Record, number
from robustbook.check import card


class CheckFailed(AssertionError):
    """A check was false, a control was true, or there was nothing to compare."""


@dataclass
class _Control:
    about: str
    used: bool = False


_control: ContextVar[_Control | None] = ContextVar("control", default=None)


def equal(
    label: str,
    /,
    *,
    tol: float,
    about: str = "",
    allow_infinite: bool = False,
    **routes: ArrayLike,
) -> None:
    """Check that two or more routes give the same value on every instance.

    Parameters
    ----------
    label
        The label of the theorem that is being checked.
    tol
        Values a and b agree if ``|a − b| ≤ tol · max(1, |a|, |b|)``.
    about
        A few words on what is compared, for the card and the ledger.
    allow_infinite
        Accept infinite values, which otherwise raise. NaN always raises.
    **routes
        Each route under its own name: a number, or an array with an entry for each
        instance. The shapes must be the same, and nothing is broadcast.

    Examples
    --------
    >>> equal("thm-gauss", added=sum(range(101)), formula=100 * 101 / 2, tol=0)
    ✓ Check of thm-gauss
      added = formula holds on 1 instance, with tolerance 0
        added    5050
        formula  5050
    """
    _compare(label, "=", routes, tol, about, allow_infinite)


def at_most(
    label: str,
    /,
    *,
    tol: float,
    about: str = "",
    allow_infinite: bool = False,
    **routes: ArrayLike,
) -> None:
    """Check that each route is at most those after it, on every instance.

    Two routes make a bound, and three make a bracket. The parameters are those of
    `equal`.

    Examples
    --------
    >>> at_most("thm-pi", inner=[3, 3.1], pi=[np.pi] * 2, outer=[4, 3.2], tol=0)
    ✓ Check of thm-pi
      inner ≤ pi ≤ outer holds on 2 instances, with tolerance 0
        inner      3    3.1
        pi     3.142  3.142
        outer      4    3.2
    """
    _compare(label, "≤", routes, tol, about, allow_infinite)


@contextmanager
def control(about: str) -> Iterator[None]:
    """Demand that each comparison in the block fails, on at least one instance.

    Only a false claim counts. NaN, a failed solve or any other error still raises, and
    so does a block that compares nothing.

    Parameters
    ----------
    about
        The hypothesis that was dropped, or the error that was planted.

    Examples
    --------
    >>> with control("the last term is left out"):
    ...     equal("thm-gauss", added=sum(range(100)), formula=100 * 101 / 2, tol=0)
    ✓ Control of thm-gauss: the last term is left out
      added = formula fails, as it should, on 1 of 1 instance
        added    4950
        formula  5050
    """
    state = _Control(about)
    token = _control.set(state)
    try:
        yield
    finally:
        _control.reset(token)
    if not state.used:
        raise CheckFailed(f"the control ({about}) compared nothing")


def _compare(
    label: str,
    relation: Literal["=", "≤"],
    routes: dict[str, ArrayLike],
    tol: float,
    about: str,
    allow_infinite: bool,
) -> None:
    tol = nonnegative_number("tol", tol)
    arrays = {name: _as_array(label, name, route) for name, route in routes.items()}
    problem = _problem(arrays, allow_infinite)
    failing = [] if problem else _failing(list(arrays.values()), relation, tol)

    if state := _control.get():
        state.used = True
        about = f"{state.about}; {about}" if about else state.about
    record = Record(
        label=label,
        kind="control" if state else "check",
        ok=not problem and bool(failing) == bool(state),
        about=about,
        relation=relation,
        tol=tol,
        values={k: list(map(number, v.ravel().tolist())) for k, v in arrays.items()},
        failing=failing,
        problem=problem,
    )
    if log := os.environ.get(LOG_VARIABLE):
        with Path(log).open("a", encoding="utf-8") as file:
            print(record.to_json(), file=file)
    if not record.ok:
        raise CheckFailed(record.complaint())
    card.show(record)


def _as_array(label: str, name: str, route: ArrayLike) -> Array:
    try:
        return np.asarray(route).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise ValueError(f"{label}: {name} is not an array of real numbers") from None


def _problem(arrays: dict[str, Array], allow_infinite: bool) -> str:
    """Say why a comparison of these arrays would mean nothing, if so."""
    if len(arrays) < 2:
        return "a comparison needs at least two routes"
    for name, array in arrays.items():
        if array.size == 0:
            return f"{name} is empty"
        if np.isnan(array).any():
            return f"{name} holds NaN"
        if np.isinf(array).any() and not allow_infinite:
            return f"{name} holds infinity (pass allow_infinite=True if that is meant)"
    if len({array.shape for array in arrays.values()}) > 1:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        return f"the shapes differ: {shapes}"
    return ""


def _failing(arrays: list[Array], relation: str, tol: float) -> list[int]:
    """List the instances on which some pair of routes breaks the relation."""
    pairs = list(combinations(arrays, 2))
    if relation == "=":
        pairs += [(b, a) for a, b in pairs]
    broken = np.any([_exceeds(a, b, tol) for a, b in pairs], axis=0)
    return np.flatnonzero(broken).tolist()


def _exceeds(a: Array, b: Array, tol: float) -> Mask:
    scale = np.maximum(1, np.maximum(np.abs(a), np.abs(b)))
    # An infinite value gets no tolerance, or it would agree with everything.
    return a > b + tol * np.where(np.isfinite(scale), scale, 0)
