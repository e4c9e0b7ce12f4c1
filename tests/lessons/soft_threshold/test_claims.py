import contextlib
import io

import numpy as np
import pytest

import regcore as rc
from lessons.kit.frames import as_table
from lessons.soft_threshold import LESSON
from lessons.soft_threshold.experiment import (
    CS,
    LAMS,
    LEAST_SQUARES,
    METHODS,
    RS,
    correlated_rows,
    facts,
    minimiser,
    one_column,
    two_columns,
)
from regcore.data import linear_sample, standardized
from tests.lessons.proofs import confirm_prediction, proves
from tests.lessons.reading import Screen, numbers_in

SIZES = (0.5, 1, 2)
C, LAM = np.meshgrid(CS, LAMS, indexing="ij")


@pytest.fixture(scope="module")
def pair():
    return two_columns()


def frames(query, every=1):
    screen = Screen(LESSON, query)
    shape = [len(slider.values) for slider in screen.stage.sliders]
    for position in list(np.ndindex(*shape))[::every]:
        screen.frame = dict(zip(screen.frame, position, strict=True))
        yield screen


def drawn(mark, frame):
    def at(value):
        return 0 if value is None else as_table(value).at(frame)

    end = None if mark.upto is None else at(mark.upto)
    return (at(mark.x) + at(mark.shift_x))[:end], (at(mark.y) + at(mark.shift_y))[:end]


@pytest.mark.parametrize("s", SIZES)
def test_each_formula_is_what_the_solver_finds(s):
    result, x = one_column(s), np.sqrt(s) * np.array([[1], [-1]])
    for method, (used, a) in METHODS.items():
        for i in range(0, len(CS), 10):
            path = rc.path(x, CS[i] / s * x[:, 0], rc.ElasticNet(a), used * LAMS)
            assert result.coefs[method][i] == pytest.approx(path.coefs[:, 0], abs=1e-9)


@pytest.mark.parametrize("s", SIZES)
@proves(
    "the orange lasso stays at zero all through the shaded band",
    "as long as the bar touches the level line at zero, β is exactly zero",
    "Ridge gives zero only when there is no pull at all.",
    r"to the least-squares coefficient $c/s$, it is $\lambda/s$",
)
def test_where_each_method_gives_an_exact_zero(s):
    result = one_column(s)
    zero = {method: coefs == 0 for method, coefs in result.coefs.items()}
    assert np.array_equal(zero["lasso"], abs(C) <= LAM)
    assert np.array_equal(zero["lasso"], (result.left <= 0) & (result.right >= 0))
    assert np.array_equal(zero["elastic_net"], abs(C) <= LAM / 2)
    assert np.array_equal(zero["ridge"], C == 0)
    assert np.allclose(result.coefs["lasso"], np.sign(C) * np.maximum(abs(C) - LAM, 0) / s)
    assert np.allclose(result.coefs["lasso"], rc.soft_threshold(C / s, LAM / s))


@proves(r"[\,-c - \lambda,\; -c + \lambda\,]", "with any slope in this range stays below the curve")
def test_a_line_through_the_kink_stays_below_only_if_its_slope_is_a_subgradient():
    result, beta = one_column(1), np.array([-1, -1e-3, 1e-3, 1])[:, None, None]
    objective = beta**2 / 2 - C * beta + LAM * abs(beta)
    for inside, outside in ((result.left, result.left - 0.01), (result.right, result.right + 0.01)):
        assert (inside * beta <= objective).all()
        assert (outside * beta > objective).any(axis=0).all()


@pytest.mark.parametrize("s", SIZES)
@proves("This plot shows the *slope* of the objective.")
def test_the_drawn_curves_are_the_objective_and_its_slope(s):
    for screen in frames({"s": s}, every=17):
        (c, lam), (plot, slope, _) = screen.sliders.values(), screen.stage.panels
        for side, branch in zip((-1, 1), plot.marks[2:4], strict=True):
            beta, height = drawn(branch, screen.frame)
            assert abs(beta[-1]) < 1e-12
            assert side * beta[0] >= plot.x.high - 1e-9
            assert np.allclose(height, s * beta**2 / 2 - c * beta + lam * abs(beta))
        beta, height = drawn(slope.marks[1], screen.frame)
        assert np.allclose(height, s * beta - c + lam * np.array([[-1], [1]]))


def test_one_case_is_marked_in_every_frame_and_the_caption_agrees():
    for screen in frames({}):
        c, lam = screen.sliders.values()
        assert [bool(cells[0]) for _, cells in screen.rows[:3]] == [
            c > lam,
            abs(c) <= lam,
            c < -lam,
        ]
        said = {
            "is above": c > lam > 0,
            "is below": c < -lam < 0,
            "just touches": abs(c) == lam > 0,
            "is less than": 0 < abs(c) < lam,
            "nothing pulls": c == 0 < lam,
            "no jump": lam == 0,
        }
        assert {words: words in screen.caption for words in said} == said


@proves("a change of unit can turn a zero into a non-zero")
def test_a_change_of_unit_can_free_a_zero():
    x, y = np.array([[1], [-1]]), [0.5, -0.5]
    assert rc.fit(x, y, rc.Lasso(), 1).coef[0] == 0
    assert rc.fit(10 * x, y, rc.Lasso(), 1).coef[0] == pytest.approx(minimiser(5, 100, 1))


@proves(r"the threshold on $c$ is $\lambda/(2n)$")
def test_under_plain_sse_the_threshold_is_lam_over_2n():
    assert rc.convert(8, 1, source="sse", n=20).value == pytest.approx(8 / 40)


@proves("so that least squares stays in one place")
def test_the_two_columns_are_as_described():
    for r in RS[::6]:
        X, y = correlated_rows(r)
        assert np.allclose(X.T @ X / len(y), [[1, r], [r, 1]])
        assert rc.fit(X, y, rc.Lasso(), 0).coef == pytest.approx(LEAST_SQUARES)


@proves(r"\beta_1 = S(c_1 - r\beta_2,\, \lambda)", r"\beta_2 = S(c_2 - r\beta_1,\, \lambda)")
def test_each_lasso_coefficient_thresholds_the_pull_that_the_other_leaves(pair):
    left = (pair.grams @ LEAST_SQUARES)[:, None] - RS[:, None, None] * pair.lasso[..., ::-1]
    assert np.allclose(pair.lasso, rc.soft_threshold(left, LAMS[:, None]))
    assert (abs(pair.lasso[pair.lasso != 0]) > 1e-4).all()


def test_thresholding_once_fails_off_zero_correlation_and_more_as_it_rises(pair):
    agree = (RS[:, None] == 0) | (LAMS == 0)
    assert np.array_equal(pair.miss == 0, agree)
    assert np.array_equal(pair.once_objective > pair.lasso_objective, ~agree)
    assert (np.diff(pair.miss[RS >= 0], axis=0) >= -1e-9).all()


def test_the_caption_names_the_wrong_columns_truly(pair):
    seen = set()
    for screen in frames({"view": "two"}):
        at = tuple(screen.frame.values())
        extra = np.count_nonzero(pair.once[at]) - np.count_nonzero(pair.lasso[at])
        assert ("even keeps" in screen.caption) == (extra > 0)
        assert ("even drops" in screen.caption) == (extra < 0)
        seen.add(np.sign(extra))
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize("seed", range(20))
@proves("is sure to solve the lasso only for orthogonal columns")
def test_on_random_data_once_is_enough_for_orthogonal_columns_or_a_huge_lam(seed):
    sample = linear_sample(40, [2, -1, 0.5, 0], correlation=0.7, seed=seed)
    X = standardized(sample.X)

    def miss(columns, lam):
        start, lasso = rc.path(columns, sample.y, rc.Lasso(), [0, lam]).coefs
        return abs(rc.soft_threshold(start, lam) - lasso).max()

    assert miss(np.linalg.qr(X)[0] * np.sqrt(40), 0.3) < 1e-9
    assert miss(X, 0.3) > 0.01
    assert miss(X, 100) == 0


@proves("it does not even keep the same columns")
def test_the_mistake_quotes_its_scene():
    screen, known = Screen(LESSON, "correlated"), facts()
    assert screen.sliders == {"r": known["r"], "lam": known["lam"]}
    assert screen.row("β₁") == pytest.approx([known["ls1"], known["once1"], known["lasso1"]])
    assert screen.row("β₂") == pytest.approx([known["ls2"], known["once2"], known["lasso2"]])
    assert known["lasso2"] == 0 != known["once2"]


@pytest.mark.parametrize("query", [{"s": 0.5}, {"s": 2}, {"view": "two"}])
def test_the_snippet_matches_the_screen_away_from_the_scenes(query):
    for screen in frames(query, every=89):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(LESSON.snippet(screen.settings, screen.sliders), {})
        assert set(numbers_in(output.getvalue())) <= set(numbers_in(screen.text)), screen.sliders


@proves("Here thresholding once keeps both columns, while the lasso drops one.")
def test_the_prediction_shows_other_values_and_other_zeros():
    screen = Screen(LESSON, LESSON.prediction)
    _, once, lasso = np.transpose([screen.row("β₁"), screen.row("β₂")])
    assert (once != lasso).all()
    assert (np.count_nonzero(once), np.count_nonzero(lasso)) == (2, 1)
    assert (screen.sliders, list(once)) == ({"r": 0.8, "lam": 0.4}, [1.2, -0.6])
    same = np.allclose(once, lasso)
    confirm_prediction(
        LESSON,
        "Two standardised columns have correlation 0.8. Least squares gives them 1.6 and −1, and "
        "moving each towards zero by λ = 0.4 gives 1.2 and −0.6. "
        "What does the lasso give at that λ?",
        {
            "Other values, one of them zero": not same and np.count_nonzero(lasso) == 1,
            "The same values, 1.2 and −0.6": same,
            "Other values, both non-zero": not same and lasso.all(),
        },
    )
