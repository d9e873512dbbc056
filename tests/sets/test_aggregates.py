"""The lists of moves in which samples share one atom."""

import itertools

import numpy as np
import pytest

from robustbook import sets


def test_with_one_part_a_single_sample_moves():
    moves = sets.shared_moves([[1, 2], [3, 4]], 2)
    assert moves.reshape(4, 4).tolist() == [
        [1, 2, 0, 0],
        [3, 4, 0, 0],
        [0, 0, 1, 2],
        [0, 0, 3, 4],
    ]


@pytest.mark.parametrize(("n", "parts"), [(1, 3), (2, 5), (3, 4), (4, 2)])
def test_an_interval_gives_each_grid_point_of_the_diamond_once(n, parts):
    moves = sets.shared_moves([[parts], [-parts]], n, parts=parts)[:, :, 0]
    grid = itertools.product(range(-parts, parts + 1), repeat=n)
    expected = [point for point in grid if sum(map(abs, point)) == parts]
    assert sorted(map(tuple, moves.round(12))) == expected


@pytest.mark.parametrize("norm", [1, np.inf])
def test_moves_between_vertices_spend_the_whole_budget(norm):
    moves = sets.shared_moves(sets.Ball(3, 0.7, norm).vertices(), 3, parts=3)
    np.testing.assert_allclose(np.linalg.norm(moves, norm, axis=2).sum(axis=1), 0.7)


@pytest.mark.parametrize(
    ("points", "n", "parts", "cause"),
    [
        ([1, 2], 2, 1, "2-dimensional"),
        ([[np.nan]], 2, 1, "NaN"),
        ([[1]], 0, 1, "n must be a whole number"),
        ([[1]], 2, 1.5, "parts must be a whole number"),
        ([[1]], 10_000, 1, "10,000 moves"),
        ([[1], [-1]], 100, 50, "cannot list"),
    ],
)
def test_bad_input_is_refused(points, n, parts, cause):
    with pytest.raises(ValueError, match=cause):
        sets.shared_moves(points, n, parts=parts)
