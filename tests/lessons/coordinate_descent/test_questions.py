import numpy as np
from scipy.optimize import minimize_scalar

import regcore as rc
from lessons.coordinate_descent import LESSON
from lessons.coordinate_descent.experiment import Settings, run, sample
from lessons.coordinate_descent.questions import active_set_bug
from lessons.kit import Text
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice
from tests.lessons.reading import numbers_in

T = Text("coordinate_descent")


def lowest(s, c, lam):
    return minimize_scalar(lambda b: s * b**2 / 2 - c * b + lam * abs(b), tol=1e-11).x


def second(r, lam, c1, c2):
    return lowest(1, c2 - r * lowest(1, c1, lam), lam)


def correlation_from_labels(task):
    (before, rise), (after, _) = (numbers_in(mark.text) for mark in task.plot(T).marks[2:])
    return np.divide(before - after, rise)


def test_generated_answers():
    oracles = {
        "one_update": lambda task: lowest(**task.given),
        "second_update": lambda task: second(**task.given),
        "rescaled_column": lambda task: lowest(
            task.given["k"] ** 2, task.given["k"] * task.given["c"], task.given["lam"]
        ),
        "read_the_zigzag": correlation_from_labels,
    }
    confirm_questions(LESSON, oracles)


def test_only_the_gap_proves_that_the_objective_is_near_its_minimum():
    solvers = ("cyclic", "half_scaled", "no_return")
    results = [run(Settings(solver, 0.5, p)) for solver in solvers for p in (2, 8)]

    def is_proof(finding):
        found = [result for result in results if finding(result)]
        assert found
        return all(result.excess[-1] < 1e-6 for result in found)

    verdicts = {
        "The duality gap at β is tiny": is_proof(lambda r: r.gap[-1] < 1e-6),
        "The last sweep hardly moved β": is_proof(lambda r: r.change[-1] < 1e-6),
        "The objective has stopped changing": is_proof(
            lambda r: np.ptp(r.report.objective[-9:]) < 1e-6
        ),
        "The set of zeros has settled": is_proof(
            lambda r: ((r.coefs[-9:] == 0) == (r.coefs[-1] == 0)).all()
        ),
    }
    confirm_choice(LESSON, "when_to_stop", verdicts)


def test_only_revisiting_the_zeros_mends_the_bug():
    code = draw(active_set_bug, 0).code.replace("1000", "60")
    X, y = sample(Settings(correlation=0.5, columns=8))

    def mends(old, new):
        names = {"np": np, "soft_threshold": rc.soft_threshold, "X": X, "n": len(y), "p": 8}
        names |= {"s": (X**2).mean(axis=0), "lam": 0.2, "beta": np.zeros(8), "residual": y}
        assert old in code
        exec(code.replace(old, new), names)
        return rc.diagnose(X, y, rc.Lasso(), 0.2, names["beta"]).optimal[0]

    assert not mends("", "")
    verdicts = {
        "Zero columns are never revisited": mends("np.flatnonzero(beta)", "range(p)"),
        "It must not divide by `s[j]`": mends(" / s[j]", ""),
        "The threshold must be `lam / s[j]`": mends("lam)", "lam / s[j])"),
        "It must use `residual`, not `partial`": mends("@ partial", "@ residual"),
    }
    confirm_choice(LESSON, "active_set_bug", verdicts)
