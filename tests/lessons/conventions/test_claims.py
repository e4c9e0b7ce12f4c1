import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import regcore as rc
from lessons.conventions import LESSON
from lessons.conventions import experiment as ex
from regcore.data import linear_sample, near_twins
from tests.lessons.proofs import proves
from tests.lessons.reading import Screen, numbers_in

TWINS = near_twins()


@pytest.mark.parametrize(
    ("scene", "known"),
    [
        ("known_ridge", [1.0348052927, -0.0042421264, 0.9766647161]),
        ("known_lasso", [1.37262710, 0, 0.63913526]),
    ],
)
def test_the_known_run_is_on_screen(scene, known):
    screen = Screen(LESSON, scene)
    assert numbers_in(screen.caption)[-3:] == known
    assert [screen.row(name)[0] for name in ("β₁", "β₂", "β₃")] == np.round(known, 4).tolist()


@proves(
    "With {{rows}} rows and λ = {{meant}}, type alpha = {{rows}} × {{meant}} = **{{needed}}**.",
    "it averages as we do, so copying works and the bars agree",
)
def test_ridge_needs_n_times_lam():
    story = {"rows": len(TWINS.y), "meant": 2, "needed": 120}
    prose = {"n": 80, "lam": 0.1, "alpha": 8, "acts_as": 0.1 / 80}
    assert ex.facts() == pytest.approx(story | prose)
    assert Screen(LESSON, "copied").row("number typed") == [120, 2]
    assert Screen(LESSON, "known_lasso").row("number typed") == [0.05, 0.05]


@pytest.mark.parametrize(("library", "model"), [("ridge", Ridge), ("lasso", Lasso)])
@proves(
    "To carry λ into scikit-learn’s Ridge, multiply it by the number of rows.",
    "The red outlines are what you get.",
)
def test_both_fits_are_what_scikit_learn_gives_for_the_number_typed(library, model):
    result = ex.copying(library)
    for typed in (result.converted, result.copied):
        for number, coef in zip(typed.numbers[::20], typed.coefs[::20], strict=True):
            peer = model(alpha=number, tol=1e-13, max_iter=10**6).fit(TWINS.X, TWINS.y)
            assert coef == pytest.approx(peer.coef_, abs=1e-7)


def test_the_plain_sse_lasso_meets_its_own_optimality_conditions():
    result = ex.copying("sse")
    for typed in (result.converted, result.copied):
        pull = 2 * (TWINS.y - typed.coefs @ TWINS.X.T) @ TWINS.X / typed.numbers[:, None]
        active = typed.coefs != 0
        assert pull[active] == pytest.approx(np.sign(typed.coefs[active]))
        assert np.abs(pull).max() <= 1 + 1e-6


@proves(
    "on these {{rows}} rows the penalty is {{rows}} times too weak",
    r"Ours averages them, so the matrix needs $n\lambda$.",
)
def test_leaving_n_out_of_the_closed_form_misses_the_minimum():
    result, X, y = ex.copying("ridge"), TWINS.X, TWINS.y
    for i, lam in enumerate(result.lams):
        for shift, typed in ((60 * lam, result.converted), (lam, result.copied)):
            beta = np.linalg.solve(X.T @ X + shift * np.eye(3), X.T @ y)
            objective = np.var(y - X @ beta) / 2 + lam * beta @ beta / 2
            assert [*beta, objective] == pytest.approx([*typed.coefs[i], typed.objective[i]])
    assert result.copied.acts_as == pytest.approx(result.lams / 60)
    assert (result.copied.objective > result.converted.objective).all()


def test_glmnet_scales_ridge_by_the_sd_of_y_and_leaves_the_lasso():
    assert ex.copying("glmnet").factors["glmnet.gaussian"] == pytest.approx(TWINS.y.std())
    assert ex.copying("lasso").factors["glmnet.gaussian"] == 1


@proves(
    "An average does not change, so our blue fit stays level.",
    "The red fit keeps the same alpha, and drifts towards least squares.",
    "A summed loss doubles while its penalty stays, which is [like halving λ]",
)
def test_repeating_rows_changes_a_summed_loss_and_not_a_mean_loss():
    result, (X, y) = ex.repeating(), ex.sample()
    assert np.ptp(result.fixed_lam, axis=0).max() < 1e-12
    assert (np.diff(np.linalg.norm(result.fixed_alpha, axis=1)) > 0).all()
    assert (np.abs(result.fixed_alpha[1]) > np.abs(result.fixed_lam[1])).all()
    assert (np.diff(np.abs(result.fixed_alpha - ex.penalising().ridge[0]), axis=0) < 0).all()
    twice = np.tile(X, (2, 1)), np.tile(y, 2)
    assert Ridge(result.alpha).fit(*twice).coef_ == pytest.approx(result.fixed_alpha[1])
    assert Ridge(result.alpha / 2).fit(X, y).coef_ == pytest.approx(result.fixed_alpha[1])
    assert Lasso(0.1).fit(*twice).coef_ == pytest.approx(Lasso(0.1).fit(X, y).coef_)


@pytest.mark.parametrize(("penalised", "centred"), ex.CASES)
@proves("centred columns protect the other coefficients, but not the predictions")
def test_a_shift_moves_slopes_only_if_the_intercept_is_penalised_and_x_uncentred(
    penalised, centred
):
    result, case, (X, y) = ex.shifting(), ex.CASES.index((penalised, centred)), ex.sample()
    A = np.c_[np.ones(len(y)), X + (0 if centred else ex.OFF_CENTRE)]
    ridge = len(y) * ex.LAM * np.diag([penalised, 1, 1, 1])
    direct = np.linalg.solve(A.T @ A + ridge, A.T @ (y + 1000))
    assert [result.intercepts[-1, case], *result.slopes[-1, case]] == pytest.approx(direct)
    error = result.residual_mean[-1, case]
    assert error == pytest.approx(np.mean(y + 1000 - A @ direct), abs=1e-9)
    assert error > 100 if penalised else abs(error) < 1e-9
    moved = result.moved[-1, case]
    assert moved > 100 if penalised and not centred else moved < 1e-9


@proves(
    "the red fit changes with the unit alone. The blue fit stays",
    "It now needs ten times the coefficient, so ridge punishes it harder.",
)
def test_a_unit_changes_only_raw_ridge_predictions():
    result = ex.rescaling()
    assert result.moved[:, :2].max() < 1e-9
    assert result.moved[result.units != 1, 2].min() > 0.1
    assert (np.diff(result.effect[:, 2]) > 0).all()
    assert result.slope[result.units == 0.1, 0] == pytest.approx(10 * result.effect[0, 0])
    assert result.before[1] == pytest.approx(result.before[2])


@pytest.mark.parametrize(("penalty", "power"), [(rc.Ridge(), 2), (rc.Lasso(), 1)])
@proves(
    "divides the charge by $k^2$ under ridge and by $k$ under the lasso",
    "ridge has a solution without it",
)
def test_raw_columns_have_a_solution_whose_penalty_scales_with_the_unit(penalty, power):
    X, y = ex.sample()
    assert rc.fit(X * [1e4, 1, 1e-4], y, penalty, 0.1).converged
    rescaled = rc.fit(10 * X, y, penalty, 0.1 * 10**power)
    assert 10 * rescaled.coef == pytest.approx(rc.fit(X, y, penalty, 0.1).coef)


@proves("So it fits the noise too, and tends to exaggerate the coefficients")
def test_least_squares_is_too_long_on_average():
    samples = (linear_sample(ex.ROWS, ex.TRUTH, correlation=0, seed=seed) for seed in range(3000))
    fits = [np.linalg.lstsq(s.X - s.X.mean(axis=0), s.y)[0] for s in samples]
    excess = np.sum(np.square(fits), axis=1) - np.sum(np.square(ex.TRUTH))
    assert excess.mean() > 3 * excess.std() / np.sqrt(len(excess))


@proves(
    "Drag λ down to 0, and the blue bars match least squares.",
    "Here all three shrink together, and none reaches zero.",
    "The orange bars drop to exactly zero, one after another.",
)
def test_ridge_shrinks_and_the_lasso_drops():
    result, (X, y) = ex.penalising(), ex.sample()
    assert result.ridge[0] == pytest.approx(np.linalg.lstsq(X, y)[0])
    assert (np.diff(result.ridge, axis=0) < 0).all()
    assert (result.ridge > 0).all()
    zeros = (result.lasso == 0).sum(axis=1)
    assert (zeros[0], zeros[-1], set(np.diff(zeros))) == (0, 3, {0, 1})
