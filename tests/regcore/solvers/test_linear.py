import numpy as np
import pytest
from numpy.testing import assert_allclose

from regcore.solvers.fast.linear import solve_damped, solve_on


def test_a_singular_system_is_solved_and_leaves_its_neighbours_alone():
    systems, sides = np.array([np.ones((2, 2)), np.eye(2)]), np.full((2, 2, 1), 3.0)
    solved = solve_damped(systems, sides)
    assert_allclose(systems[0] @ solved[0], sides[0])
    assert (solved[1] == 3).all()


@pytest.mark.parametrize("p", [5, 30])
def test_each_row_is_solved_on_its_own_columns(p):
    rng = np.random.default_rng(0)
    rows, active = rng.normal(size=(2, 50, p)), rng.random((4, p)) < 0.6
    rows[1, :, 1], active[0], active[1] = rows[1, :, 0], False, True  # empty, and singular
    grams, which, ridges = (
        rows.mT @ rows,
        np.array([0, 1, 0, 1]),
        np.outer([1, 0, 2, 3], np.ones(p)),
    )
    sides = grams[which].sum(axis=2)
    solved = solve_on(grams, which, ridges, sides, active)
    reached = (grams[which] @ solved[:, :, None])[:, :, 0] + ridges * solved
    assert not solved[~active].any()
    assert reached[active] == pytest.approx(sides[active])
