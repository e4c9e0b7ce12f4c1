from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import sem

import regcore as rc
from lessons.cross_validation import LESSON
from lessons.cross_validation.experiment import (
    COLUMNS,
    LAMS,
    ROWS,
    WIDE_LAMS,
    Settings,
    compare,
    reshuffle,
    sample,
    true_error,
    truth,
)
from regcore.data import linear_sample
from tests.lessons.proofs import confirm_choice, confirm_prediction, proves
from tests.lessons.reading import Screen

SEEDS = range(20)


@proves(
    r"\bar e(\lambda) = \frac{1}{K}\sum_k e_k(\lambda)",
    r"\mathrm{SE}^2 = \frac{\sum_k (e_k - \bar e)^2}{K(K-1)}",
    "take the largest λ under the line",
)
def test_the_rule_takes_the_largest_lam_within_one_se(studies):
    for result in studies:
        mean, errors = result.fold_errors.sum(axis=0) / 5, result.fold_errors
        assert result.curve.mean == pytest.approx(mean)
        assert result.curve.se**2 == pytest.approx(((errors - mean) ** 2).sum(axis=0) / (5 * 4))
        ceiling = mean.min() + sem(result.fold_errors[:, mean.argmin()])
        assert result.curve.ceiling == pytest.approx(ceiling)
        assert result.curve.chosen == np.flatnonzero(mean <= ceiling)[-1]


@pytest.mark.parametrize(
    ("scene", "best", "line", "chosen"), [("five", 0.1, 1.041, 1), ("three", 1, 0.52, 10)]
)
def test_known_values(scene, best, line, chosen):
    screen = Screen(LESSON, scene)
    assert screen.row("λ at the minimum") == [best]
    assert screen.row("minimum + SE") == [line]
    assert screen.row("one-SE λ") == [chosen]
    assert ("end of the grid" in screen.caption) == (scene == "three")


def test_each_step_reveals_more():
    hidden = [Screen(LESSON, {"step": step}).text.count("–") for step in range(1, 6)]
    assert hidden == [5, 3, 2, 1, 0]


@proves("one split changes its mind more than the average does")
def test_one_split_varies_more_than_five_folds():
    pairs = [reshuffle(seed) for seed in SEEDS[:12]]
    assert np.mean([one.spread[-1] > every.spread[-1] for one, every in pairs]) >= 0.9


@proves("the average of the best λ is not the best λ of the average")
def test_the_mean_of_the_best_is_not_the_best_of_the_mean(studies):
    ratios = np.array([r.fold_lams.mean() / LAMS[r.curve.best] for r in studies])
    assert np.mean(np.abs(ratios - 1) > 0.1) > 0.5


@proves(
    "the best λ for prediction usually keeps too many columns",
    "It usually keeps the real columns and some noise.",
)
def test_the_best_lam_for_prediction_keeps_too_many(studies):
    for picks in ([r.curve.best for r in studies], [r.true_error.argmin() for r in studies]):
        kept = [(r.real[i], r.spurious[i]) for r, i in zip(studies, picks, strict=True)]
        assert np.mean([real == 3 and spurious > 0 for real, spurious in kept]) > 0.85


def test_the_prediction_and_its_question(studies):
    real, noise = np.array([(r.real[r.curve.best], r.spurious[r.curve.best]) for r in studies]).T
    confirm_prediction(
        LESSON,
        "Three of 20 columns matter strongly, and the rest are noise. We give the lasso the λ with"
        " the lowest cross-validation error. In most samples, how many columns does it keep?",
        {
            "More columns than really matter": np.mean(real + noise > 3) > 0.5,
            "As many columns as really matter": np.mean(real + noise == 3) > 0.5,
            "Fewer columns than really matter": np.mean(real + noise < 3) > 0.5,
        },
    )
    confirm_choice(
        LESSON,
        "too_many",
        {
            "The real columns and some noise": np.mean((real == 3) & (noise > 0)) > 0.5,
            "The real columns without the noise": np.mean((real == 3) & (noise == 0)) > 0.5,
            "Some of the real columns, but not all": np.mean(real < 3) > 0.5,
        },
    )


@proves("It often predicts a little worse than the minimum does")
def test_one_se_often_predicts_a_little_worse(studies):
    ratios = [r.true_error[r.curve.chosen] / r.true_error[r.curve.best] for r in studies]
    assert 1 < np.median(ratios) < 1.25


@proves("we can work out each fitted model’s test error exactly")
def test_the_true_error_is_the_error_on_new_rows():
    data, new = sample(0), linear_sample(50_000, truth(COLUMNS[0]), seed=99)
    path = rc.path(data.X, data.y, rc.Lasso(), [0.01, 0.1, 1])
    assert true_error(path) == pytest.approx(((path.predict(new.X) - new.y) ** 2).mean(1), rel=0.03)


@pytest.mark.parametrize("columns", COLUMNS)
@proves(r"\frac{y_i - \hat y_i}{1 - H_{ii}}", r"with $(n-1)\lambda$ in place of $n\lambda$")
def test_leave_one_out_equals_refits(columns):
    data, rows = sample(0, columns), np.arange(ROWS)
    folds = [(rows[rows != i], [i]) for i in rows]
    refits = rc.cross_validate(data.X, data.y, rc.Ridge(), folds, WIDE_LAMS)
    assert compare(Settings(columns=columns)).curves["loo"] == pytest.approx(refits.mean)
    X, i = data.X - data.X.mean(axis=0), np.searchsorted(WIDE_LAMS, 0.1)
    H = 1 / ROWS + X @ np.linalg.solve(X.T @ X + (ROWS - 1) * 0.1 * np.eye(columns), X.T)
    misses = (data.y - H @ data.y) / (1 - np.diag(H))
    assert misses**2 == pytest.approx(refits.fold_errors[:, i])


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@proves(
    r"""
    \begin{aligned}
    C_p &= (\mathrm{SSE} + 2\,(\mathrm{df} + 1)\,\hat\sigma^2)/n \\
    \mathrm{AIC} &= n\log(\mathrm{SSE}/n) + 2\,(\mathrm{df} + 1) \\
    \mathrm{BIC} &= n\log(\mathrm{SSE}/n) + (\mathrm{df} + 1)\log n
    \end{aligned}
    """,
    "We do not count the intercept in df",
    r"training error never falls as $\lambda$ grows",
)
def test_the_criteria_follow_their_formulas(penalty):
    data, criteria = sample(0), compare(Settings(penalty=penalty)).criteria
    X, y = data.X - data.X.mean(axis=0), data.y - data.y.mean()
    squares = np.linalg.eigvalsh(X.T @ X)
    shares = squares / (squares + ROWS * WIDE_LAMS[:, None])
    df = (shares if penalty == "ridge" else criteria.path.coefs != 0).sum(axis=1)
    sse = ((y - criteria.path.coefs @ X.T) ** 2).sum(axis=1)
    noise = np.linalg.lstsq(X, y)[1][0] / (ROWS - COLUMNS[0] - 1)
    assert (np.diff(sse) >= -1e-9).all()
    assert criteria.aic == pytest.approx(ROWS * np.log(sse / ROWS) + 2 * (df + 1))
    assert criteria.bic == pytest.approx(ROWS * np.log(sse / ROWS) + (df + 1) * np.log(ROWS))
    assert criteria.cp == pytest.approx((sse + 2 * (df + 1) * noise) / ROWS)
    shown = Screen(LESSON, {"view": "criteria", "penalty": penalty, "lam": 0.1}).row("your λ")
    assert shown[1] == pytest.approx(df[WIDE_LAMS == 0.1][0], abs=0.05)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@proves(
    "AIC usually picks far too small a λ. So does BIC for ridge, and at times for the lasso.",
    "Cp is only erratic: usually close to the best, but now and then far off.",
)
def test_the_criteria_break_down_near_interpolation(penalty):
    def regrets(columns):
        runs = [compare(Settings(penalty=penalty, columns=columns, seed=s)) for s in SEEDS]
        errors = [(r.curves["truth"] / r.curves["truth"].min(), r.picks) for r in runs]
        return {m: np.array([e[picks[m]] for e, picks in errors]) for m in runs[0].picks}

    roomy, tight = regrets(COLUMNS[0]), regrets(COLUMNS[1])
    assert max(each.mean() for each in roomy.values()) < 1.2
    assert np.median(tight["aic"]) > 2 > tight["folds"].max()
    assert np.mean(tight["bic"] > 2) > (0.7 if penalty == "ridge" else 0.1)
    assert np.median(tight["cp"]) < 1.15 < 2 < tight["cp"].max()


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@proves("when least squares fits every row exactly")
def test_the_page_says_when_the_criteria_do_not_apply(penalty):
    for columns in COLUMNS:
        screen = Screen(LESSON, {"view": "criteria", "penalty": penalty, "columns": columns})
        void = columns >= ROWS - 1
        assert ("do not apply" in screen.caption) == void
        assert sum("does not apply" in label for label, _ in screen.rows) == 3 * void
    criteria = compare(screen.settings).criteria
    assert criteria.noise_variance is None
    assert criteria.aic.argmin() == criteria.bic.argmin() == 0


@proves("it is not really new, and the score is too good", "It tends to be smaller.")
def test_duplicated_rows_lower_the_choice_of_leave_one_out():
    for seed in SEEDS:
        data = sample(seed)
        once = rc.leave_one_out(data.X, data.y, WIDE_LAMS)
        twice = rc.leave_one_out(np.tile(data.X, (2, 1)), np.tile(data.y, 2), WIDE_LAMS)
        assert twice.lam_min < once.lam_min
        assert twice.mean.min() < once.mean.min()


def test_the_predicted_scene_keeps_the_real_columns_and_some_noise():
    screen = Screen(LESSON, LESSON.prediction)
    assert screen.row("your λ") == screen.row("CV minimum")
    assert "3 of the 3 real" in screen.caption
    assert screen.row("your λ")[1] > 1


@proves(
    "Counting non-zero coefficients gives the lasso’s df on average", "if the noise is Gaussian"
)
def test_the_count_of_non_zeros_is_the_lassos_df_on_average():
    """By definition, df is the summed covariance of each fitted value with its y, over σ²."""
    data, lams = sample(0), [0.03, 0.1, 0.3]
    noise = np.random.default_rng(1).standard_normal((1000, ROWS))
    targets = data.X @ data.truth + noise
    fits = rc.bias_variance([replace(data, y=y) for y in targets], rc.Lasso(), lams, noise=1)
    fitted = fits.coefs @ (data.X - data.X.mean(axis=0)).T + targets.mean(axis=1)[:, None, None]
    df = np.einsum("sln,sn->l", fitted - fitted.mean(axis=0), noise) / (len(noise) - 1)
    counts = 1 + (fits.coefs != 0).sum(axis=2)
    assert counts.mean(axis=0) == pytest.approx(df, abs=0.5)
    assert (np.ptp(counts, axis=0) >= 3).all()


@proves("They also assume that the truth is linear, with independent noise of constant variance.")
def test_a_wrong_model_family_misleads_the_criteria_but_not_leave_one_out():
    """In each family y has variance one, and the best straight line is zero. Biases are in SEs."""

    def judge(family, n=100):
        rng, biases, kept = np.random.default_rng(0), [], []
        for x, z in rng.standard_normal((150, 2, n)):
            X, y = x[:, None], family(x, z)
            criteria = rc.information_criteria(X, y, rc.Ridge(), [1e-6, 1e6])
            excess = criteria.path.intercepts[0] ** 2 + criteria.path.coefs[0, 0] ** 2
            loo = rc.leave_one_out(X, y, [1e-6]).mean[0]
            estimates = np.array([criteria.cp[0], np.exp(criteria.aic[0] / n), loo])
            # The true error is 1 + excess; mean(y²) stands in for the 1 and cancels sampling noise.
            biases.append(estimates - np.mean(y**2) - excess)
            kept.append(criteria.bic[0] < criteria.bic[1])
        return *(np.mean(biases, axis=0) / sem(biases)), np.mean(kept)

    *biases, bic_keeps = judge(lambda x, z: z)
    assert biases == pytest.approx([0, 0, 0], abs=3)
    assert bic_keeps < 0.07
    for wrong in (lambda x, z: x * z, lambda x, z: (x**2 - 1) / 2**0.5):
        cp, aic, loo, bic_keeps = judge(wrong)
        assert max(cp, aic) < -3
        assert abs(loo) < 3
        assert bic_keeps > 0.15
