from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from robustbook import oracles, sets


def mean_absolute_sign(n):
    heads = np.arange(n + 1)
    return binom.pmf(heads, n, 0.5) @ np.abs(2 * heads - n) / n


def test_the_exact_average_is_the_definition():
    A = np.random.default_rng(0).normal(size=(5, 7))
    by_hand = np.mean([(A @ s).max() for s in product([-1, 1], repeat=7)]) / 7
    found = oracles.rademacher_average(A)
    assert found.exact and found.low == found.value == found.high
    assert found.value == pytest.approx(by_hand, abs=1e-14)


@pytest.mark.parametrize("n, exact", [(1, True), (20, True), (21, False), (900, False)])
def test_both_averages_hold_the_truth_on_either_side_of_the_limit(n, exact):
    listed = oracles.rademacher_average([np.ones(n), -np.ones(n)], 0)
    searched = oracles.class_rademacher_average(
        lambda signs: np.abs(signs.sum(axis=1)), n, 0, bound=1
    )
    for found in (listed, searched):
        assert found.exact == exact
        assert found.low - 1e-12 <= mean_absolute_sign(n) <= found.high + 1e-12
        assert found.high - found.low < 0.11 / np.sqrt(n)


def test_a_set_with_many_members_is_simulated():
    A = np.random.default_rng(0).normal(size=(1025, 20))
    assert not oracles.rademacher_average(A, 0, trials=10).exact


def test_a_simulation_follows_its_seed_and_ignores_a_shift():
    A = np.random.default_rng(0).normal(size=(4, 30))
    first, shifted = (oracles.rademacher_average(B, 3) for B in (A, A + 1e6))
    assert (shifted.low, shifted.high) == pytest.approx((first.low, first.high))
    assert first != oracles.rademacher_average(A, 4)


@pytest.mark.parametrize(
    "best, message",
    [
        (lambda signs: 2 * np.abs(signs).sum(axis=1), "cannot add up"),
        (lambda signs: signs.sum(), "1-dimensional"),
        (lambda signs: signs.sum(axis=0), "has 3 entries, but needs 8"),
    ],
)
def test_a_wrong_supremum_is_refused(best, message):
    with pytest.raises(ValueError, match=message):
        oracles.class_rademacher_average(best, 3, bound=1)


def test_all_samples_add_up_the_ordered_ones():
    law, expected = np.array([0.2, 0, 0.5, 0.3]), Counter()
    for draws in product(range(4), repeat=3):
        expected[tuple(np.bincount(draws, minlength=4))] += law[list(draws)].prod()
    counts, chances = oracles.all_samples(law, 3)
    found = dict(zip(map(tuple, counts), chances, strict=True))
    assert found == pytest.approx(dict(expected))


def test_a_law_with_one_outcome_has_one_sample():
    counts, chances = oracles.all_samples([1], 5)
    assert counts.tolist() == [[5]] and chances == pytest.approx([1])


@pytest.mark.parametrize(
    "form", [lambda A: A, lambda A: A > 0, lambda A: 2 * A - 1, lambda A: A.tolist()]
)
def test_a_family_reads_alike_in_every_form(form):
    family = form(np.tile(sets.intervals(range(10)), (2, 1)))
    assert oracles.vc_dimension(family) == 2
    assert [oracles.growth(family, n) for n in (0, 3, 10, 99)] == [1, 7, 56, 56]
    assert oracles.shatters(np.take(family, [9, 0], axis=1))
    assert not oracles.shatters(np.take(family, [0, 4, 9], axis=1))


def test_the_dimension_runs_from_zero_to_the_number_of_points():
    cube = list(product([0, 1], repeat=3))
    assert oracles.vc_dimension([[1, 0, 1]] * 4) == 0
    assert oracles.vc_dimension(cube) == oracles.vc_dimension(cube * 4) == 3


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: oracles.vc_dimension([[0, 1, 2]]), "holds 0, 1, 2"),
        (lambda: oracles.vc_dimension([[-1, 0, 1]]), "holds -1, 0, 1"),
        (lambda: oracles.growth(np.eye(40), 20), "137,846,528,820 subsets"),
        (lambda: oracles.all_samples([0.001] * 1000, 10**6), r"about 10\^"),
        (lambda: oracles.all_samples([0.5, 0.6], 2), "its sum 1.1"),
        (lambda: oracles.all_samples([0.1] * 10, 100), "cannot list"),
        (lambda: oracles.rademacher_average([[1] * 30], trials=0), "trials"),
    ],
)
def test_bad_or_large_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
