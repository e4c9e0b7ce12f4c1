import numpy as np
from scipy.optimize import brentq, minimize

import regcore as rc
from lessons.group_lasso import LESSON
from lessons.group_lasso import experiment as ex
from lessons.group_lasso.questions import prox_bug
from lessons.kit import Text
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def stationary_pair(task):
    """Solve the ridge-like condition b = c/(1 + λw/‖b‖) for the length ‖b‖."""
    c, cut = np.array([task.given["c1"], task.given["c2"]]), task.given["lam"] * task.given["w"]
    length = brentq(lambda size: np.linalg.norm(c / (1 + cut / size)) - size, 1e-6, 100)
    return c[0] / (1 + cut / length)


def entry_from_plot(task):
    panel = task.plot(Text("group_lasso"))
    return max(panel.marks[0].y1 / np.sqrt([int(size) for size in panel.x.ticks.values()]))


def test_generated_answers():
    oracles = {
        "shrink_pair": stationary_pair,
        "first_entry": entry_from_plot,
        "copies": lambda task: task.given["c"] * task.given["k"] ** 0.5,
        "count_kept": lambda task: task.given["a"] + task.given["d"],
    }
    confirm_questions(LESSON, oracles)


def test_squaring_the_lengths_gives_ridge():
    (X, y), lams = ex.stocks(0), np.geomspace(0.01, 3, 40)

    def objective(coef):
        return np.mean((y - y.mean() - X @ coef) ** 2) / 2 + sum(ex.TEAMS.norms(coef) ** 2) / 2

    found = minimize(objective, np.zeros(X.shape[1])).x

    def matches(penalty, lams):
        return np.abs(rc.path(X, y, penalty, lams).coefs - found).max(axis=1).min() < 1e-4

    verdicts = {
        "Ridge, whatever the groups are": matches(rc.Ridge(), [1]),
        "The same groups, at another λ": matches(ex.TEAMS, lams),
        "An elastic net inside each group": matches(rc.ElasticNet(0.5), lams),
    }
    confirm_choice(LESSON, "squared_norm", verdicts)


def test_only_stopping_at_zero_mends_the_code():
    code, c, pair = draw(prox_bug, 0).code, np.array([3.0, 4]), rc.GroupLasso([0, 0])

    def works(old, new):
        assert old in code
        names = {"np": np}
        exec(code.replace(old, new), names)
        return all(np.allclose(names["shrink_group"](c, lam), pair.prox(c, lam)) for lam in (1, 9))

    assert not works("", "")
    verdicts = {
        "The factor must not fall below zero": works("(1 - lam", "max(0, 1 - lam"),
        "The weight `w` must be `len(c)`": works("np.sqrt(len(c))", "len(c)"),
        "`length` must be squared before dividing": works("/ length", "/ length**2"),
    }
    confirm_choice(LESSON, "prox_bug", verdicts)
