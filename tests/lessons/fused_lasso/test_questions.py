from itertools import pairwise

import numpy as np
from scipy.optimize import minimize_scalar

import regcore as rc
from lessons.fused_lasso import LESSON
from lessons.fused_lasso.experiment import Settings, sample
from lessons.fused_lasso.questions import prox_bug
from lessons.kit import Text
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def penalty(task):
    coef = [int(b) for b in task.given["coef"].split(",")]
    steps = sum(abs(b - a) for a, b in pairwise(coef))
    return task.given["lam1"] * sum(map(abs, coef)) + task.given["lam2"] * steps


def first_level(task):
    n, m, high, lam = (task.given[name] for name in ("n", "m", "high", "lam"))
    return minimize_scalar(lambda b: m * (high - b) ** 2 / (2 * n) + lam * b).x


def largest_running_sum(task):
    y = task.plot(Text("fused_lasso")).marks[0].y
    return np.abs(np.cumsum(y - y.mean())).max() / len(y)


def strength_that_holds_the_rescaled_fit(task):
    X, y = np.eye(2), np.array([10.0, 0])
    coef = task.given["scale"] * rc.FusedLasso().prox(y, 2 * task.given["lam"])
    X, y = np.tile(X, (task.given["copies"], 1)), np.tile(y, task.given["copies"])
    return X[:, 0] @ (task.given["scale"] * y - X @ coef) / len(y)


def test_generated_answers():
    oracles = {
        "penalty_value": penalty,
        "first_level": first_level,
        "flat_from_plot": largest_running_sum,
        "duplicate_rows": strength_that_holds_the_rescaled_fit,
    }
    confirm_questions(LESSON, oracles)


def test_shuffling_changes_only_the_fused_lasso():
    def changes(penalty):
        samples = (sample(Settings(shuffled=shuffled)) for shuffled in (False, True))
        before, after = (rc.fit(X, y, penalty, 0.5).predict(X) for X, y, _ in samples)
        return not np.allclose(before, after, atol=1e-4)

    fused, lasso = changes(rc.FusedLasso(0.2)), changes(rc.Lasso())
    verdicts = {
        "Only the fused lasso’s": fused and not lasso,
        "Only the plain lasso’s": lasso and not fused,
        "Those of both methods": fused and lasso,
        "Those of neither method": not (fused or lasso),
    }
    confirm_choice(LESSON, "shuffle", verdicts)


def test_only_swapping_mends_the_code():
    code, y = draw(prox_bug, 0).code, np.array([3.0, -1, 2, 0.5])
    best = rc.fit(np.eye(4), y, rc.FusedLasso(0.5), 0.4, intercept=False).coef

    def works(mended):
        names = {"rc": rc, "y": y, "lam1": 0.2, "lam2": 0.2}
        names["hard"] = lambda values, cut: values * (abs(values) > cut)
        exec(mended, names)
        return np.allclose(names["b"], best, atol=1e-6)

    *start, threshold, fuse = code.splitlines()
    swapped = "\n".join([*start, fuse.replace("(b,", "(y,"), threshold.replace("(y,", "(b,")])
    assert not works(code)
    verdicts = {
        "The two steps must be swapped": works(swapped),
        "Neither strength needs the factor `n`": works(code.replace("n * ", "")),
        "The threshold must be a hard one": works(code.replace("rc.soft_threshold", "hard")),
    }
    confirm_choice(LESSON, "prox_bug", verdicts)
