"""The formulas and worked numbers, against a search that knows no threshold."""

import numpy as np
import pytest

from lessons.soft_threshold import LESSON
from lessons.soft_threshold.experiment import facts
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen, numbers_in

BETAS = np.arange(-40_000, 40_001) / 10_000


def objective(c, s, lam, a=1):
    """From two rows with this pull and mean square, at each of BETAS."""
    x = np.sqrt(s) * np.array([1, -1])
    loss = ((c / s * x - BETAS[:, None] * x) ** 2).mean(axis=1) / 2
    return loss + lam * (a * abs(BETAS) + (1 - a) * BETAS**2 / 2)


def searched(c, s, lam, a=1):
    return BETAS[objective(c, s, lam, a).argmin()]


@pytest.mark.parametrize("c", [-1.8, -0.3, 0.8, 1.5])
@pytest.mark.parametrize("s", [0.5, 2])
@proves(
    r"f(\beta) = \tfrac12 s\beta^2 - c\beta + \lambda|\beta|",
    r"S(c, \lambda) = \operatorname{sign}(c)\max(|c| - \lambda,\, 0)",
    r"\beta_{\text{lasso}} = S(c, \lambda)/s",
    r"\beta_{\text{ridge}} = \frac{c}{s + \lambda}",
    r"\beta_{\text{elastic net}} = \frac{S(c, \lambda a)}{s + \lambda(1 - a)}",
)
def test_the_formulas(c, s):
    def S(c, lam):
        return np.sign(c) * max(abs(c) - lam, 0)

    lam, a = 1.2, 0.3
    assert np.ptp(s * BETAS**2 / 2 - c * BETAS + lam * abs(BETAS) - objective(c, s, lam)) < 1e-9
    formulas = [S(c, lam) / s, c / (s + lam), S(c, lam * a) / (s + lam * (1 - a))]
    assert formulas == pytest.approx([searched(c, s, lam, share) for share in (1, 0, a)], abs=1e-4)


@proves("from λ = {{price}} on, the lowest point sits right in it")
def test_the_corner_catches_the_lowest_point_at_the_price_named():
    c, price = Screen(LESSON, {"story": 2}).sliders["c"], facts()["price"]
    assert searched(c, 1, price - 0.05) > 0 == searched(c, 1, price) == searched(c, 1, 1.5)


@proves(
    "the loss falls by the size of the pull, c, while the penalty rises by λ",
    "the slope jumps there from {{left}} to {{right}}",
)
def test_a_tiny_step_gains_the_pull_and_pays_the_price():
    known = facts()
    loss, whole = (
        np.diff(objective(known["weak"], 1, lam)[abs(BETAS) <= 1e-4]) / 1e-4
        for lam in (0, known["price"])
    )
    assert (-loss[1], whole[1] - loss[1]) == pytest.approx((known["weak"], known["price"]), 1e-3)
    assert whole == pytest.approx([known["left"], known["right"]], abs=1e-3)


@proves(
    "gives {{strong}} − {{price}} = {{kept}}, and a pull of {{weak}} gives exactly 0",
    "(#scene-larger_column) gets {{halved}}",
)
def test_the_worked_numbers():
    known = facts()
    assert searched(known["strong"], 1, known["price"]) == pytest.approx(known["kept"])
    assert searched(known["strong"], 2, known["price"]) == pytest.approx(known["halved"])
    assert searched(known["weak"], 1, known["price"]) == 0
    assert Screen(LESSON, {"story": 6}).row("lasso") == pytest.approx([known["kept"]])


def test_the_elastic_nets_caption_adds_up():
    screen = Screen(LESSON, "elastic_net")
    a, c, cut, *_, divisor, beta = numbers_in(screen.caption)
    assert (c - cut) / divisor == pytest.approx(beta, abs=5e-4)
    assert beta == pytest.approx(searched(c, 1, screen.sliders["lam"], a), abs=5e-4)
