from functools import cache

import numpy as np
import pytest
from scipy.interpolate import BarycentricInterpolator
from scipy.special import eval_legendre
from sklearn.linear_model import Lasso, Ridge

import regcore as rc
from lessons.kit import Placed
from lessons.overfitting import LESSON, diabetes
from lessons.overfitting.experiment import (
    DEGREES,
    HOURS,
    LAMS,
    LASSO_LAM,
    MODEST,
    RIDGE_LAM,
    SEEDS,
    TIMES,
    TOP,
    TYPICAL,
    Readings,
    facts,
    new_readings,
    nudged,
    readings,
    run,
    shapes,
    truth,
)
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen

OLD, NEW, FACTS = readings(TYPICAL), new_readings(TYPICAL), facts()
X = np.column_stack([eval_legendre(int(k), (HOURS - 13) / 7) / k for k in DEGREES])


@cache
def samples(penalty, degrees, lams):
    return [run(readings(s), new_readings(s), penalty, degrees, lams) for s in range(SEEDS)]


def by_degree():
    return samples("least_squares", tuple(DEGREES), 0)


@proves("A straight line is too stiff: it misses the afternoon’s warmth.")
def test_a_line_lies_far_below_the_peak():
    for fits in by_degree():
        assert fits.curves[0, 0, TIMES == 14] < truth(np.array(14)) - 3


@proves(
    "More bends never make this score worse. At degree {{top}} the curve hits every dot",
    "So least squares’ training error never rises with the degree.",
    "That rule picks the highest degree and no penalty, however noisy the readings are.",
)
def test_training_error_favours_the_wildest_fit():
    for fits in by_degree():
        assert (np.diff(fits.train[:, 0]) <= 0).all()
        assert fits.train[-1, 0] == 0
    for noise in (0.1, 1, 10):
        noisy = Readings(HOURS, truth(HOURS) + np.random.default_rng(0).normal(0, noise, 15))
        assert run(noisy, NEW, "ridge", DEGREES, LAMS).train[-1, 0] == 0


@proves(
    "The curve has followed the thermometer’s random errors, and lost the true temperature",
    "Averaged over many samples, least squares’ test error falls and then rises with the degree",
)
def test_expected_test_error_falls_and_then_rises():
    mean = np.mean([fits.test[:, 0] for fits in by_degree()], axis=0)
    assert (np.sign(np.diff(mean)) == np.where(DEGREES[1:] <= MODEST, -1, 1)).all()
    assert mean[-1] > 100 * mean.min()
    noiseless = run(Readings(HOURS, truth(HOURS)), NEW, "least_squares", TOP, 0)
    assert noiseless.curves[0, 0] == pytest.approx(truth(TIMES), abs=1e-3)


def swings(degree, lam):
    """How far the curve moves, at most, when each reading in turn is raised by one."""
    curves = [
        run(Readings(HOURS, OLD.y + moved), NEW, "ridge", degree, lam).curves[0, 0]
        for moved in (0, *np.eye(len(HOURS)))
    ]
    return np.abs(np.subtract(curves[1:], curves[0])).max(axis=1)


@proves(
    "At degree {{top}}, one reading can throw the curve far from where it was",
    "At degree {{modest}}, the same move hardly matters.",
    "With a small price, the blue curve misses the dots slightly, but stays calm.",
)
def test_one_point_swings_the_curve_unless_it_is_stiff_or_penalised():
    assert np.median(swings(TOP, 0)) > 10
    assert swings(MODEST, 0).max() < 1
    assert swings(TOP, RIDGE_LAM).max() < 1
    assert 0 < FACTS["ridge_train"] < 1


def test_the_prediction():
    change = readings(TYPICAL, nudged()).y - OLD.y
    assert change == pytest.approx(1.0 * (HOURS == 13))
    moved = np.abs(BarycentricInterpolator(HOURS, change)(TIMES))
    away = abs(TIMES[moved.argmax()] - 13)
    assert f"{moved.max():.3g} °C" in Screen(LESSON, "nudged").caption
    confirm_prediction(
        LESSON,
        "A least-squares curve of degree 14 passes through all 15 hourly readings, from 6:00 to "
        "20:00. We raise the 13:00 reading by 1 °C and fit again. Where does the curve move most?",
        {
            "Near the two ends of the day": away > 6,
            "At 13:00, the reading that moved": away == 0,
            "Half an hour either side of 13:00": 0 < away < 1,
            "By the same amount all day": np.ptp(moved) < 0.1,
        },
    )


@proves(
    r"\hat y = \beta_0 + \beta_1 f_1(x) + \dots + \beta_d f_d(x)",
    r"\text{loss} = \frac{\text{SSE}}{2n} = \frac{1}{2n} \sum_{i=1}^{n} (y_i - \hat y_i)^2",
    r"\text{loss} + \lambda \times \tfrac{1}{2}\,(\beta_1^2 + \dots + \beta_d^2)",
    r"\text{loss} + \lambda \times (|\beta_1| + \dots + |\beta_d|)",
)
@pytest.mark.parametrize(
    ("name", "lam", "peer", "penalty"),
    [
        ("ridge", RIDGE_LAM, Ridge(15 * RIDGE_LAM), lambda beta: (beta**2).sum() / 2),
        ("lasso", LASSO_LAM, Lasso(LASSO_LAM, tol=1e-12), lambda beta: np.abs(beta).sum()),
    ],
)
def test_each_fit_minimises_its_objective(name, lam, peer, penalty):
    def loss(beta):
        return ((OLD.y - peer.intercept_ - X @ beta) ** 2).sum() / (2 * len(X))

    fits = run(OLD, NEW, name, TOP, lam)
    beta, peer = fits.coefs[0, 0], peer.fit(X, OLD.y)
    assert beta == pytest.approx(peer.coef_, abs=1e-4)
    assert fits.curves[0, 0, ::8] == pytest.approx(peer.intercept_ + X @ beta, abs=1e-4)
    assert fits.train[0, 0] / 2 == pytest.approx(loss(beta))
    for other in beta + 0.01 * np.vstack([np.eye(TOP), -np.eye(TOP)]):
        assert loss(other) + lam * penalty(other) > loss(beta) + lam * penalty(beta)


@proves(
    "At λ = {{lasso_lam}} it sets {{zeros}} of them to exactly zero",
    "Switch to ridge: it keeps the coefficients small, but drops none.",
)
def test_only_the_lasso_gives_zeros():
    assert (Lasso(LASSO_LAM, tol=1e-12).fit(X, OLD.y).coef_ == 0).sum() == FACTS["zeros"]
    assert all((fits.coefs == 0).sum() >= 5 for fits in samples("lasso", TOP, LASSO_LAM))
    for fits in samples("ridge", TOP, tuple(LAMS)):
        assert (fits.coefs != 0).all()
        assert np.abs(fits.coefs[0, LAMS >= LASSO_LAM]).max() < 20


@proves(
    "As λ grows, the training error only rises. The test error (purple) first falls, then climbs",
    "the curve flattens towards the average reading",
    "Here a well-chosen low degree does about as well.",
)
def test_a_middling_penalty_is_best():
    runs = samples("ridge", TOP, tuple(LAMS))
    assert all((np.diff(fits.train[0]) >= 0).all() for fits in runs)
    test = np.array([fits.test[0] for fits in runs])
    [middle] = test.T[LAMS == RIDGE_LAM]
    assert np.mean((middle < test[:, 0]) & (middle < test[:, -1])) > 0.95
    assert runs[TYPICAL].curves[0, -1] == pytest.approx(OLD.y.mean(), abs=0.2)
    low = np.mean([fits.test[MODEST - 1, 0] for fits in by_degree()])
    assert middle.mean() == pytest.approx(low, rel=0.1)


@proves("we open with the one whose errors are nearest to the medians")
def test_the_opening_sample_is_typical():
    runs = samples("ridge", (MODEST, TOP), (0, RIDGE_LAM))
    logs = np.log([[*fits.test.ravel(), *fits.train[:, 1]] for fits in runs])
    assert (np.abs(logs - np.median(logs, 0)) / logs.std(0)).max(axis=1).argmin() == TYPICAL


@proves("They give the same least-squares curve as $x, x^2, x^3, \\dots$, but differ far more")
def test_the_basis_is_well_conditioned():
    powers = np.polyval(np.polyfit(HOURS, OLD.y, MODEST), TIMES)
    assert run(OLD, NEW, "least_squares", MODEST, 0).curves[0, 0] == pytest.approx(powers)
    assert np.linalg.cond(shapes(HOURS)) < 1e3 < 1e15 < np.linalg.cond(np.vander(HOURS))


@proves("least squares then shows the one with the smallest sum of squared coefficients")
def test_too_few_points_give_the_limit_of_ridge():
    few = readings(0, Placed(((7, 10), (12, 25), (19, 14))))
    fits = run(few, NEW, "ridge", TOP, [0, 1e-9])
    assert fits.train[0, 0] == 0
    assert fits.coefs[0, 0] == pytest.approx(fits.coefs[0, 1], abs=1e-4)


@proves("All fade towards zero. Five cross zero on the way, but none stays there.")
def test_ridge_paths_on_the_diabetes_data():
    coefs = diabetes.run(rc.Ridge()).coefs
    assert (coefs * coefs[0] < 0).any(axis=0).sum() == 5
    assert (coefs != 0).all()
    assert np.abs(coefs[-1]).max() < 0.05
