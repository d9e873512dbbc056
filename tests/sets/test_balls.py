"""Balls of vectors and of matrices."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from robustbook.sets import Ball, ColumnBalls, FrobeniusBall

MATRIX_SETS = [ColumnBalls(4, [0.5, 0, 2]), FrobeniusBall((4, 3), 1.5)]


@pytest.mark.parametrize("norm", [1, np.inf])
def test_the_vertices_span_the_ball(norm):
    ball, rng = Ball(3, 2.0, norm), np.random.default_rng(0)
    faces = ConvexHull(ball.vertices()).equations
    for point in rng.uniform(-2.5, 2.5, size=(300, 3)):
        assert ball.contains(point) == np.all(faces @ [*point, 1] <= 0)


@pytest.mark.parametrize("norm", [1, 2, np.inf])
def test_samples_are_members(norm):
    ball, rng = Ball(4, 0.3, norm), np.random.default_rng(0)
    assert all(ball.contains(ball.sample(rng)) for _ in range(100))


@pytest.mark.parametrize("sides", [3, 8, 65])
def test_polygons_touch_the_disk_from_both_sides(sides):
    inner, outer = Ball(2, 1.5).polygons(sides)
    np.testing.assert_allclose(np.linalg.norm(inner, axis=1), 1.5)
    np.testing.assert_allclose(ConvexHull(outer).equations[:, -1], -1.5)


@pytest.mark.parametrize("region", MATRIX_SETS)
def test_the_projection_is_the_nearest_member(region):
    rng = np.random.default_rng(0)
    for _ in range(30):
        point, member = 2 * rng.normal(size=(4, 3)), region.sample(rng)
        nearest = region.project(point)
        assert region.contains(nearest) and not region.contains(1.001 * member)
        assert np.sum((point - nearest) * (member - nearest)) <= 1e-12
        np.testing.assert_array_equal(region.project(member / 2), member / 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Ball(2, -1), "radius must not be negative"),
        (lambda: Ball(2.5, 1), "dim must be a whole number"),
        (lambda: Ball(2, 1, norm=3), "norm must be"),
        (lambda: Ball(3, 1).vertices(), "no vertices"),
        (lambda: Ball(3, 1).polygons(8), "only a disk"),
        (lambda: Ball(40, 1, np.inf).vertices(), "1,099,511,627,776 vertices"),
        (lambda: ColumnBalls(2, [1, np.nan]), "NaN"),
        (lambda: ColumnBalls(2, [1, 1]).contains(np.eye(3)), "shape"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
