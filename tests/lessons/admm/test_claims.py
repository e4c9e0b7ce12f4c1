import contextlib
import io

import numpy as np
import pytest

import regcore as rc
from lessons.admm import LESSON
from lessons.admm import experiment as ex
from tests.lessons.proofs import confirm_choice, confirm_prediction, proves
from tests.lessons.reading import Screen, numbers_in


@pytest.fixture(params=range(6))
def lasso(request):
    return ex.problem(ex.Settings(seed=request.param))


@proves(
    "Slide ρ: the rounds change, but the answer does not.",
    "A slack spring is slow too.",
    r"Only $\lambda$ sets the zeros of the answer",
    r"the first gives $\rho w = c - Gz$",
    "it has exact zeros, which $x$ only approaches",
)
def test_rho_changes_the_speed_but_not_the_answer_or_its_zeros(lasso):
    small, middle, large = traces = [lasso.trace(rho) for rho in (0.05, 0.7, 20)]
    assert min(len(small), len(large)) > 5 * len(middle)
    assert 0 < np.count_nonzero(lasso.answer) < ex.COLUMNS
    for trace in traces:
        assert lasso.error(trace.z[-1]) < 1e-5
        assert ((trace.z[-1] == 0) == (lasso.answer == 0)).all()
        assert trace.xs[-1].all()
        assert trace.factorisations[-1] == 1
        pull = lasso.X.T @ (lasso.y - lasso.X @ lasso.answer) / ex.ROWS
        assert trace.rho[-1] * trace.u[-1] == pytest.approx(pull, abs=1e-5)


@proves("One round is these three updates: x, then z, then w.")
def test_single_updates_move_one_vector_each(lasso):
    x, z, u = ex.by_update(lasso.trace(2, rounds=5))
    moved = np.array([np.diff(each, axis=0, prepend=0).any(axis=1) for each in (x, z, u)])
    assert (np.tile(np.eye(3), (5, 1)) == moved.T).all()
    assert z[7] == pytest.approx(rc.soft_threshold(x[7] + u[7], lasso.lam / 2))
    assert u[8] == pytest.approx(u[7] + x[8] - z[8])


@pytest.mark.parametrize(("start", "change"), [(0.01, 2), (100, 0.5)])
@proves("It rescues a bad start", r"We rescale $w$ so that the force $\rho w$")
def test_adapting_rescues_a_bad_rho_and_rescales_u(lasso, start, change):
    trace = lasso.trace(start, adapt=True)
    assert trace.rho[2] / trace.rho[1] == change
    assert (trace.primal[1] > trace.dual[1]) == (change > 1)
    assert trace.factorisations[-1] == 1 + np.count_nonzero(np.diff(trace.rho))
    carried = (trace.u - trace.xs[:, 0] + trace.z) * trace.rho[:, None]
    assert carried[1:] == pytest.approx((trace.u * trace.rho[:, None])[:-1])
    assert lasso.error(trace.z[-1]) < 1e-5
    assert lasso.error(lasso.trace(start, rounds=len(trace)).z[-1]) > 0.01


@proves(r"may lose to a good fixed $\rho$")
def test_adapting_may_lose_to_a_good_fixed_rho():
    lasso = ex.problem(ex.Settings())
    assert len(lasso.trace(1, adapt=True)) > len(lasso.trace(1))


@proves(r"a large $\rho$ ties $x$ to $z$ wherever they are")
def test_the_primal_residual_alone_stops_early_and_far_away(lasso):
    trace = lasso.trace(10)
    early, proper = ex.stops(trace)
    assert early <= 3
    assert lasso.error(trace.z[early - 1]) > 0.8
    assert lasso.error(trace.z[proper - 1]) < 0.02


@proves(
    r"That loss is a sum, not a mean, so it needs $\lambda' = n\lambda$.",
    "you get almost plain least squares",
)
def test_a_summed_loss_needs_n_times_lam(lasso):
    fits = dict(zip(ex.SUMMED_LAMS, lasso.summed(), strict=True))
    assert lasso.error(fits[400]) < 1e-9
    assert np.abs(lasso.X.T @ (lasso.y - lasso.X @ fits[400])).max() == pytest.approx(400)
    assert fits[lasso.lam] == pytest.approx(np.linalg.lstsq(lasso.X, lasso.y)[0], abs=1e-3)


@pytest.mark.parametrize("workers", [2, 7])
@proves(
    "Merged, they give exactly the problem of one machine.", "On this small problem, merging wins."
)
def test_split_fits_equal_the_fit_on_one_machine(lasso, workers):
    trace = lasso.trace(blocks=workers)
    assert lasso.error(lasso.merged(workers)) < 1e-10
    assert lasso.error(trace.z[-1]) < 1e-5
    part, count = rc.block_moments(lasso.X[:50], lasso.y[:50]), np.array(workers)
    merging = ex.sent_as_moments(count, ex.COLUMNS)
    agreeing = ex.sent_by_consensus(count, np.array(len(trace)), ex.COLUMNS)
    assert merging == workers * (1 + part.mean.size + part.scatter.size)
    assert merging < agreeing == 2 * trace.xs.size


def printed_by(screen):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(LESSON.snippet(screen.settings, screen.sliders), {})
    return output.getvalue()


@pytest.mark.parametrize("query", [{"update": 1}, {"update": 8, "start": 0.1, "lam": 0.5}])
def test_the_snippet_follows_single_updates(query):
    screen = Screen(LESSON, query)
    rows = ("non-zero in x", "non-zero in z", "largest error")
    assert numbers_in(printed_by(screen)) == [screen.row(label)[0] for label in rows]


@pytest.mark.parametrize(
    ("scene", "line", "row", "cell"),
    [
        ("speed", "rounds, fixed", "rounds", 1),
        ("adapt", "rho", "ρ", 0),
        ("stop", "rounds", "rounds", 1),
        ("stop", "dual residual", "dual residual", 1),
        ("scale", "lam fitted", "λ fitted, λ′/n", 0),
        ("moments", "numbers sent", "numbers sent", 0),
        ("consensus", "numbers sent", "numbers sent", 0),
    ],
)
def test_the_snippet_prints_the_number_that_its_scene_is_about(scene, line, row, cell):
    screen = Screen(LESSON, scene)
    printed = dict(each.split(": ") for each in printed_by(screen).splitlines())
    assert numbers_in(printed[line]) == [screen.row(row)[cell]]


@proves("different runs share their fitted values but need not share their coefficients")
def test_duplicate_columns_fix_the_fitted_values_but_not_the_coefficients(lasso):
    X = np.column_stack([lasso.X, lasso.X[:, 0]])
    starts = (np.zeros(X.shape[1]), np.eye(X.shape[1])[0])
    one, other = (list(rc.admm(X, lasso.y, rc.Lasso(), 0.2, start=z))[-1].z for z in starts)
    assert np.abs(X @ (one - other)).max() < 1e-6
    assert np.abs(one - other).max() > 0.1


@proves("so ρ cannot change the answer", "which may rise or fall")
def test_the_prediction_and_the_question_on_raising_rho():
    lasso = ex.problem(ex.Settings())
    slack, good, stiff, stiffer = (lasso.trace(rho) for rho in (0.1, 1, 10, 20))
    assert Screen(LESSON, LESSON.prediction).row("rounds")[1] == len(stiffer)
    same = all(lasso.error(each.z[-1]) < 1e-4 for each in (slack, good, stiff, stiffer))
    zeros = [np.sum(each.z[-1] == 0) for each in (good, stiff, stiffer)]
    confirm_prediction(
        LESSON,
        "ADMM fits a lasso by tying two copies of the coefficients together, as if with a spring "
        "of strength ρ. A fixed ρ = 1 works well here. We make it 20, and again run until the fit "
        "has settled. What do we get?",
        {
            "The same answer, in more rounds": same and len(stiffer) > len(good),
            "The same answer, in fewer rounds": same and len(stiffer) < len(good),
            "A new answer, with more zeros": zeros[2] > zeros[0],
            "A new answer, with fewer zeros": zeros[2] < zeros[0],
        },
    )
    fell = {len(good) < len(slack), len(stiff) < len(good)}
    confirm_choice(
        LESSON,
        "raise_rho",
        {
            "Only the rounds, which may rise or fall": same and fell == {True, False},
            "Only the rounds, which are sure to fall": same and fell == {True},
            "The answer has more zeros, as the tie is stronger": zeros[1] > zeros[0],
            "The answer has fewer zeros, as λ/ρ is lower": zeros[1] < zeros[0],
        },
    )


@proves("is within two of the median of 20 samples")
def test_the_opening_sample_is_typical():
    rounds = [len(ex.problem(ex.Settings(seed=seed)).trace(1)) for seed in range(20)]
    assert abs(rounds[ex.Settings().seed] - np.median(rounds)) <= 2
