from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize

import regcore as rc
from lessons.geometry import LESSON, experiment
from lessons.geometry.experiment import L1_SHARES, LAMS, Settings
from lessons.geometry.facts import facts
from lessons.kit import Text
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen

each_penalty = pytest.mark.parametrize("penalty", L1_SHARES)


def size(beta, a):
    return a * np.abs(beta).sum(axis=-1) + (1 - a) * (beta**2).sum(axis=-1) / 2


def loss(beta, b, gram):
    return np.sum((beta - b) @ gram * (beta - b), axis=-1) / 2


def best_within(budget, b, settings):
    a, signs = settings.a, np.array(list(product((1, -1), repeat=2)))
    room = {"type": "ineq", "fun": lambda x: budget - a * signs @ x - (1 - a) * x @ x / 2}
    return minimize(loss, [0, 0], (b, settings.gram), constraints=room, tol=1e-12).x


def inside(points, polygon):
    (x, y), start, end = points.T[..., None], polygon, np.roll(polygon, 1, axis=0)
    straddles = (start[:, 1] > y) != (end[:, 1] > y)
    side = (end - start)[:, 0] * (y - start[:, 1]) - (end - start)[:, 1] * (x - start[:, 0])
    return (straddles & (side * (end - start)[:, 1] > 0)).sum(axis=1) % 2 == 1


@proves(
    "each price picks the same point as some budget. Raise λ, and the diamond shrinks.",
    "As λ grows, that budget never rises.",
    "a larger λ means a smaller diamond",
    "Every budget that can afford least squares gives least squares.",
)
@each_penalty
@pytest.mark.parametrize("start", experiment.STARTS)
def test_the_budget_gives_the_same_point_and_never_rises(penalty, start):
    settings = Settings("lam", penalty, start)
    fits = experiment.over_lams(settings)
    for budget, beta in zip(fits.budget[::5], fits.beta[::5], strict=True):
        assert best_within(budget, fits.b, settings) == pytest.approx(beta, abs=1e-4)
    assert (np.diff(fits.budget) <= 0).all()
    assert best_within(2 * fits.budget[0], fits.b, settings) == pytest.approx(fits.b, abs=1e-4)
    assert (fits.budget[-2:] == 0).all() == (penalty != "ridge")


@proves(
    "Whenever the circle is inside an orange band, the answer lands on an axis",
    "It does so only when least squares lies in a shaded band.",
    r"\hat\beta = \beta + \lambda\, G^{-1} g",
)
@each_penalty
@pytest.mark.parametrize("r", [-0.5, 0, 0.8])
def test_the_map_holds_exactly_the_points_that_end_at_zero(penalty, r):
    settings, X = Settings(penalty=penalty, correlation=r), experiment.columns(r)
    points = np.random.default_rng(0).uniform(-3, 3, (120, 2))
    zero = np.array([rc.fit(X, X @ b, rc.ElasticNet(settings.a), 1).coef == 0 for b in points])
    band, centre = experiment.zero_regions(settings)
    assert (inside(points, band) == zero[:, 1]).all()
    assert (inside(points, band[:, ::-1]) == zero[:, 0]).all()
    assert (inside(points, centre) == zero.all(axis=1)).all()
    assert zero.any() == (penalty != "ridge")


@proves("Ridge can give a zero, by a fluke.")
def test_ridge_is_zero_on_its_line():
    X, (band, _) = experiment.columns(0.5), experiment.zero_regions(Settings(penalty="ridge"))
    assert rc.fit(X, X @ band[0] / 20, rc.Ridge(), 1).coef == pytest.approx([1.5, 0])


@proves("A smaller λ narrows the bands.")
def test_a_smaller_lam_narrows_the_bands():
    weak, strong = (experiment.over_points(Settings(strength=s)).beta == 0 for s in (0.25, 1))
    assert weak.any(axis=-1).sum() < strong.any(axis=-1).sum() / 2


@proves(
    r"a coefficient stays at zero as long as its pull is anywhere between $-\lambda$ and $\lambda$"
)
@each_penalty
def test_every_mirrored_fit_is_optimal(penalty):
    settings = Settings(penalty=penalty)
    fits, a = experiment.over_points(settings), settings.a
    g, active = (fits.b - fits.beta) @ settings.gram - (1 - a) * fits.beta, fits.beta != 0
    assert g[active] == pytest.approx(a * np.sign(fits.beta[active]), abs=1e-9)
    assert np.abs(g).max() <= a + 1e-9


@each_penalty
def test_the_outlines_are_level_sets(penalty):
    settings = Settings("lam", penalty)
    fits, a, gram = experiment.over_lams(settings), settings.a, settings.gram
    rim = experiment.ball(fits.budget, a, np.linspace(0, 6, 20))
    assert np.allclose(size(rim, a), fits.budget[:, None])
    touching = experiment.touching_contour(fits, gram, 33)
    assert np.allclose(loss(touching, fits.b, gram), fits.loss[:, None])
    contour = experiment.penalised_contour(settings, fits, 0.8)
    height = loss(contour, fits.b, gram) + LAMS[:, None] * size(contour, a)
    assert np.allclose(height, (fits.loss + LAMS * fits.budget + 0.8)[:, None])


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("corner", "β₂ is exactly zero"),
        ("edge", "between corners"),
        ("ridge", "neither coefficient"),
        ("elastic_net", "β₂ is exactly zero"),
        ("same_point", "β₂ is exactly zero"),
    ],
)
def test_each_scene_shows_its_case(scene, words):
    assert words in Screen(LESSON, scene).caption


@proves("This point lies outside them, so both coefficients stay.")
def test_the_prediction_quotes_its_scene_and_ends_on_an_edge():
    screen = Screen(LESSON, LESSON.prediction)
    b1, b2 = screen.row("least squares β̂")
    quoted = f"({b1:g}, {b2:g}), and λ = {screen.settings.strength:g}."
    assert quoted in Text("geometry")("predict.question")
    assert (b1, b2) == experiment.EDGE_START
    X = experiment.columns(screen.settings.correlation)
    assert screen.settings.correlation == 0.5
    beta = rc.fit(X, X @ [b1, b2], rc.Lasso(), 1).coef
    assert screen.row("penalised β") == pytest.approx(
        [facts()["even1"], facts()["even2"]], abs=0.005
    )
    confirm_prediction(
        LESSON,
        "Two standardised columns correlate at 0.5. Least squares is (2.25, 2), and λ = 1. A ring "
        "of equal loss grows from there until it touches the lasso’s diamond. Where?",
        {
            "On an edge: neither coefficient is zero": beta.all(),
            "At a corner: the smaller coefficient is zero": beta[0] != 0 == beta[1],
            "At the origin: both coefficients are zero": not beta.any(),
        },
    )


@proves("The budget that matches a λ depends on the data.")
def test_at_one_lam_the_budget_depends_on_the_data():
    assert np.ptp(experiment.over_points(Settings()).budget) > 1


@proves("a whole edge of the diamond can tie")
def test_with_duplicate_columns_a_whole_edge_ties():
    X = experiment.columns(1)
    budget = rc.fit(X, X @ [2, 1], rc.Lasso(), 1).coef.sum()
    edge = np.linspace([budget, 0], [0, budget], 5)
    assert budget > 0
    assert np.ptp(loss(edge, [2, 1], X.T @ X / len(X)) + size(edge, 1)) < 1e-12


@proves(
    "The pairs that you can afford form the orange diamond.",
    "the best you can do is the orange dot, where the smallest possible ring touches the diamond",
)
@each_penalty
def test_the_dot_is_the_best_fit_within_the_budget(penalty):
    settings = Settings("budget", penalty)
    fits = experiment.over_budgets(settings)
    for budget, beta in zip(experiment.BUDGETS[::2], fits.beta[::2], strict=True):
        assert best_within(budget, fits.b, settings) == pytest.approx(beta, abs=2e-3)


@proves(
    "Once the budget is {{corner}} or less, the ring touches the diamond at a corner.",
    "The second coefficient gets small, but nothing holds it at zero.",
)
def test_a_corner_holds_a_zero_and_the_disc_does_not():
    lasso, ridge = (experiment.over_budgets(Settings(penalty=p)) for p in ("lasso", "ridge"))
    assert ((lasso.beta[:, 1] == 0) == (facts()["corner"] >= experiment.BUDGETS)).all()
    assert best_within(facts()["corner"] + 0.02, lasso.b, Settings())[1] < -1e-3
    assert ridge.beta.all()
    assert (np.diff(np.abs(ridge.beta[:, 1])) > 0).all()


@proves(
    "the lasso turns ({{b1}}, {{b2}}) into ({{lasso1:.2f}}, {{lasso2:.2f}}), while"
    " ridge gives ({{ridge1:.2f}}, {{ridge2:.2f}})"
)
@pytest.mark.parametrize(("step", "penalty"), [(6, "lasso"), (7, "ridge")])
def test_the_last_step_quotes_the_screens(step, penalty):
    screen, f = Screen(LESSON, {"story": step}), facts()
    assert screen.row("least squares β̂") == [f["b1"], f["b2"]]
    assert screen.row("penalised β") == pytest.approx([f[f"{penalty}1"], f[f"{penalty}2"]])
    assert f["lasso2"] == 0 != f["ridge2"]
