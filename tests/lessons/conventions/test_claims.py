import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import regcore as rc
from lessons.conventions import LESSON
from lessons.conventions import experiment as ex
from regcore.data import near_twins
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


def test_ridge_needs_n_times_lam():
    assert ex.facts() == pytest.approx({"n": 80, "lam": 0.1, "alpha": 8, "acts_as": 0.1 / 80})
    assert Screen(LESSON, "copied").row("number typed") == [120, 2]
    assert Screen(LESSON, "known_lasso").row("number typed") == [0.05, 0.05]


@pytest.mark.parametrize(("library", "model"), [("ridge", Ridge), ("lasso", Lasso)])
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


def test_leaving_n_out_of_the_closed_form_misses_the_minimum():
    result, X, y = ex.copying("ridge"), TWINS.X, TWINS.y
    for i, lam in enumerate(result.lams):
        for shift, typed in ((60 * lam, result.converted), (lam, result.copied)):
            beta = np.linalg.solve(X.T @ X + shift * np.eye(3), X.T @ y)
            objective = np.var(y - X @ beta) / 2 + lam * beta @ beta / 2
            assert [*beta, objective] == pytest.approx([*typed.coefs[i], typed.objective[i]])
    assert (result.copied.objective > result.converted.objective).all()


def test_glmnet_scales_ridge_by_the_sd_of_y_and_leaves_the_lasso():
    assert ex.copying("glmnet").factors["glmnet.gaussian"] == pytest.approx(TWINS.y.std())
    assert ex.copying("lasso").factors["glmnet.gaussian"] == 1


def test_repeating_rows_changes_a_summed_loss_and_not_a_mean_loss():
    result, (X, y) = ex.repeating(), ex.sample()
    assert np.ptp(result.fixed_lam, axis=0).max() < 1e-12
    assert (np.diff(np.linalg.norm(result.fixed_alpha, axis=1)) > 0).all()
    assert (np.abs(result.fixed_alpha[1]) > np.abs(result.fixed_lam[1])).all()
    twice = np.tile(X, (2, 1)), np.tile(y, 2)
    assert Ridge(result.alpha).fit(*twice).coef_ == pytest.approx(result.fixed_alpha[1])
    assert Ridge(result.alpha / 2).fit(X, y).coef_ == pytest.approx(result.fixed_alpha[1])
    assert Lasso(0.1).fit(*twice).coef_ == pytest.approx(Lasso(0.1).fit(X, y).coef_)


@pytest.mark.parametrize(("penalised", "centred"), ex.CASES)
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


def test_a_unit_changes_only_raw_ridge_predictions():
    result = ex.rescaling()
    assert result.moved[:, :2].max() < 1e-9
    assert result.moved[result.units != 1, 2].min() > 0.1
    assert (np.diff(result.effect[:, 2]) > 0).all()
    assert result.before[1] == pytest.approx(result.before[2])


@pytest.mark.parametrize(("penalty", "power"), [(rc.Ridge(), 2), (rc.Lasso(), 1)])
def test_raw_columns_have_a_solution_whose_penalty_scales_with_the_unit(penalty, power):
    X, y = ex.sample()
    assert rc.fit(X * [1e4, 1, 1e-4], y, penalty, 0.1).converged
    rescaled = rc.fit(10 * X, y, penalty, 0.1 * 10**power)
    assert 10 * rescaled.coef == pytest.approx(rc.fit(X, y, penalty, 0.1).coef)
