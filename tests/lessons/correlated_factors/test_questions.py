import numpy as np
import statsmodels.api as sm

import regcore as rc
from lessons.correlated_factors import LESSON
from lessons.correlated_factors import experiment as ex
from lessons.correlated_factors.questions import refit_bug
from lessons.kit import Text
from lessons.recall.tasks import draw
from regcore.data import standardized
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def twin_share(task):
    c, lam = task.given["c"], task.given["lam"]
    return np.linalg.solve(np.ones((2, 2)) + lam / 2 * np.eye(2), np.full(2, c - lam / 2))[1]


def tall_bars(task):
    heights = task.plot(Text("correlated_factors")).marks[0].y1
    return sum(height >= task.given["cut"] for height in heights)


def test_generated_answers():
    oracles = {
        "twin_share": twin_share,
        "rescaled_entry": lambda task: task.given["c"] / task.given["k"],
        "most_selected": lambda task: min(task.given["n"] - 1, task.given["p"]),
        "read_frequencies": tall_bars,
    }
    confirm_questions(LESSON, oracles)


def test_what_the_lasso_does_with_a_correlated_pair():
    samples = (ex.draw(seed, ex.ROWS, 5, 0.95) for seed in range(60))
    pairs = np.array([rc.fit(each.X, each.y, rc.Lasso(), 0.1).coef[:2] for each in samples])
    kept = set(np.count_nonzero(pairs, axis=1))
    verdicts = {
        "The sample decides: one or both": kept == {1, 2},
        "It always keeps exactly one of them": kept == {1},
        "It gives them equal coefficients": np.allclose(*pairs.T, atol=0.05),
        "It drops both, as they are redundant": 0 in kept,
    }
    confirm_choice(LESSON, "keeps_one", verdicts)


def test_a_column_can_leave_and_return():
    result = ex.diabetes()
    moves = [event.enters for event in result.events if event.column == result.column]
    verdicts = {
        "It can leave, and return later": moves == [True, False, True],
        "It must stay in the model": all(moves),
        "It can leave, but never return": moves == [True, False],
    }
    confirm_choice(LESSON, "nested", verdicts)


def test_only_fresh_rows_mend_the_refit():
    code = draw(refit_bug, 0).code

    def mends(old, new):
        assert old in code
        rng, found = np.random.default_rng(0), []
        for _ in range(40):
            X, X2 = rng.normal(size=(2, 100, 50))
            y, y2 = rng.normal(size=(2, 100))
            names = {"rc": rc, "sm": sm, "standardized": standardized, "lam": 0.15}
            names |= {"X": X, "y": y, "X2": X2, "y2": y2}
            exec(code.replace(old, new), names)
            found.extend(names["discoveries"])
        return np.mean(found) < 0.1

    assert not mends("", "")
    verdicts = {
        "The same rows select and test": mends("y, sm.add_constant(X[", "y2, sm.add_constant(X2["),
        "`lam` should be much larger": mends("lam,", "1.6 * lam,"),
        "The refit is not standardised": mends("(X[", "(standardized(X)["),
    }
    confirm_choice(LESSON, "refit_bug", verdicts)
