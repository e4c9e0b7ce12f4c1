import numpy as np
from numpy.testing import assert_allclose

from regcore.solvers.linear import solve_damped


def test_a_singular_system_is_solved_and_leaves_its_neighbours_alone():
    systems, sides = np.array([np.ones((2, 2)), np.eye(2)]), np.full((2, 2, 1), 3.0)
    solved = solve_damped(systems, sides)
    assert_allclose(systems[0] @ solved[0], sides[0])
    assert (solved[1] == 3).all()
