"""The formulas and the worked numbers, each against a computation of its own."""

from itertools import islice

import cvxpy as cp
import numpy as np
import pytest

import regcore as rc
from lessons.admm import LESSON
from lessons.admm import experiment as ex
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen

LASSO = ex.problem(ex.Settings())
X, Y, LAM, (N, P) = LASSO.X, LASSO.y, LASSO.lam, LASSO.X.shape


def soft(v, cut):
    return v - np.clip(v, -cut, cut)


def own_fit(rows, y, rho, target):
    gram, corr = rows.T @ rows / len(y), rows.T @ y / len(y)
    return np.linalg.solve(gram + rho * np.eye(P), corr + rho * target)


@proves(r"\frac{\|y - Xx\|^2}{2n} + \lambda P(z)")
def test_two_equal_copies_pose_the_same_problem():
    x, z = cp.Variable(P), cp.Variable(P)
    objective = cp.sum_squares(Y - X @ x) / (2 * N) + LAM * cp.norm1(z)
    cp.Problem(cp.Minimize(objective), [x == z]).solve()
    assert z.value == pytest.approx(LASSO.answer, abs=1e-4)


@proves(
    r"""\begin{aligned}
    x &\leftarrow (G + \rho I)^{-1}\big(c + \rho(z - w)\big) \\
    z &\leftarrow \operatorname{prox}_{(\lambda/\rho) P}(x + w) \\
    w &\leftarrow w + x - z
    \end{aligned}""",
    "Each grey bar adds up one coefficient’s gap, x minus z, over the rounds so far.",
    "x’s target is z − w, and z is made from x + w",
)
@pytest.mark.parametrize("rho", [0.4, 3])
def test_the_three_updates(rho):
    trace = LASSO.trace(rho, rounds=6)
    z = w = np.zeros(P)
    for k in range(6):
        x = own_fit(X, Y, rho, z - w)
        # The loss plus the charge for disagreement is level at x.
        assert X.T @ (X @ x - Y) / N + rho * (x - z + w) == pytest.approx(0, abs=1e-10)
        z = soft(x + w, LAM / rho)
        w = w + x - z
        assert np.array([x, z, w]) == pytest.approx(
            np.array([trace.xs[k, 0], trace.z[k], trace.u[k]])
        )
    assert trace.u == pytest.approx(np.cumsum(trace.xs[:, 0] - trace.z, axis=0))


@proves(
    "The dots are not there yet, and none is exactly zero.",
    "each coefficient moves {{lam}} towards zero, stopping if it gets there",
    "The {{kept}} large ones have shrunk, and the other {{zeros}} are now exactly zero.",
    "Taking off {{lam}} gives $z = {{z:.2f}}$",
)
def test_the_first_round():
    x, facts = own_fit(X, Y, 1, np.zeros(P)), LESSON.facts()
    assert np.abs(x).min() > 0.01
    assert np.abs(x - LASSO.answer).min() > 0.01
    assert (facts["kept"], facts["zeros"]) == (np.sum(abs(x) > LAM), np.sum(abs(x) <= LAM))
    assert (facts["x"], facts["z"]) == pytest.approx((x[0], x[0] - LAM))


@proves(
    "which is update {{updates}}, no bar is more than {{close:.3f}} from the answer",
    "{{moderate}} at ρ = 1, but {{strong}} at ρ = 20",
)
def test_the_story_quotes_the_screen():
    facts = LESSON.facts()
    screen = Screen(LESSON, {"update": facts["updates"]})
    assert screen.row("rounds finished") == [facts["rounds"]]
    assert screen.row("largest error")[0] <= facts["close"] < 0.01
    for rho, name in (1, "moderate"), (20, "strong"):
        assert Screen(LESSON, {"view": "speed", "rho": rho}).row("rounds")[1] == facts[name]


@proves(
    r"z \leftarrow \operatorname{prox}_{(\lambda/\rho) P}"
    r"\Big(\sum_k \frac{n_k}{n} (x_k + w_k)\Big)",
    "finds the shared fit by passing coefficients back and forth along the arrows",
    "z is within {{shared:.3f}} of the fit to all the rows together",
    "By then {{sent}} numbers have crossed the network",
)
@pytest.mark.parametrize(("workers", "rho"), [(4, 1), (7, 2)])
def test_consensus_passes_only_coefficients(workers, rho):
    parts, facts = np.array_split(np.arange(N), workers), LESSON.facts()
    z, w, sent = np.zeros(P), np.zeros((workers, P)), 0
    solver = rc.admm(X, Y, rc.Lasso(), LAM, rho=rho, blocks=workers)
    for step in islice(solver, facts["rounds"]):
        targets = z - w
        x = np.array([own_fit(X[i], Y[i], rho, to) for i, to in zip(parts, targets, strict=True)])
        z = soft(np.array([len(i) / N for i in parts]) @ (x + w), LAM / rho)
        w, sent = w + x - z, sent + targets.size + x.size
        assert z == pytest.approx(step.z, abs=1e-12)
    if workers == ex.STORY_WORKERS:
        assert LASSO.error(z) <= facts["shared"] < 0.01
        assert (sent, X.size + Y.size) == (facts["sent"], facts["in_rows"])
