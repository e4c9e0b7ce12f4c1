import numpy as np
import pytest
from scipy.optimize import approx_fprime

import regcore as rc
from lessons.geometry import LESSON, experiment
from lessons.geometry.experiment import Settings
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen


def regression(r):
    """X, the loss on noisy rows, and least squares."""
    X, y = np.tile(experiment.columns(r), (5, 1)), np.random.default_rng(0).normal(size=20)
    return X, lambda beta: np.sum((y - X @ beta) ** 2) / 40, np.linalg.lstsq(X, y)[0]


@proves(
    r"E = \tfrac12 \left(d_1^2 + 2 r\, d_1 d_2 + d_2^2\right)",
    r"E(\beta) = \tfrac12 (\beta - \hat\beta)^\top G\, (\beta - \hat\beta)",
    r"\text{pull}_1 = d_1 + r\, d_2, \qquad \text{pull}_2 = d_2 + r\, d_1",
)
@pytest.mark.parametrize("r", [-0.5, 0, 0.8])
def test_the_extra_loss_and_its_pulls(r):
    X, loss, plain = regression(r)
    for beta in np.random.default_rng(1).normal(size=(5, 2)):
        (d1, d2), extra = plain - beta, loss(beta) - loss(plain)
        assert extra == pytest.approx((d1**2 + 2 * r * d1 * d2 + d2**2) / 2)
        assert extra == pytest.approx((beta - plain) @ (X.T @ X / 20) @ (beta - plain) / 2)
        assert -approx_fprime(beta, loss) == pytest.approx([d1 + r * d2, d2 + r * d1], abs=1e-5)


@proves(
    "Pairs on the same grey ring fit equally well, and the further out the ring, the worse the fit."
)
def test_the_rings_are_levels_of_the_loss():
    _, loss, plain = regression(Settings().correlation)
    rings = Screen(LESSON, {"story": 1}).stage.panels[0].marks[2]
    offsets = np.stack([rings.x, rings.y], axis=-1)
    losses = np.apply_along_axis(loss, -1, plain + offsets)
    assert np.ptp(losses, axis=1).max() < 1e-9
    assert (np.diff(losses[:, 0], prepend=loss(plain)) > 0).all()


@proves(
    r"P_{\text{lasso}} = |\beta_1| + |\beta_2|, \qquad P_{\text{ridge}} = \tfrac12"
    r" (\beta_1^2 + \beta_2^2)",
    r"P(\beta) = a\|\beta\|_1 + \tfrac12 (1 - a)\|\beta\|^2",
)
def test_the_penalties():
    for beta in np.random.default_rng(0).normal(size=(5, 2)):
        sizes, squares = abs(beta[0]) + abs(beta[1]), (beta[0] ** 2 + beta[1] ** 2) / 2
        assert rc.Lasso().value(beta) == pytest.approx(sizes)
        assert rc.Ridge().value(beta) == pytest.approx(squares)
        assert rc.ElasticNet(0.3).value(beta) == pytest.approx(0.3 * sizes + 0.7 * squares)


@proves("move each least-squares coefficient towards zero by λ, and stop if you get there")
def test_the_rule_without_correlation():
    fits = experiment.over_points(Settings(correlation=0))
    assert fits.beta == pytest.approx(np.sign(fits.b) * np.maximum(np.abs(fits.b) - 1, 0))
