import textwrap

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize_scalar

import regcore as rc
from lessons.admm import LESSON
from lessons.admm import experiment as ex
from lessons.admm.questions import stopping_bug, when_to_stop
from lessons.kit import Text
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def z_by_search(task):
    x, u, lam, rho = (task.given[name] for name in ("x", "u", "lam", "rho"))
    return minimize_scalar(lambda z: lam * abs(z) + rho * (x + u - z) ** 2 / 2, tol=1e-12).x


def move_from_plot(task):
    ends = {line.label: line.y[-1] for line in task.plot(Text("admm")).marks}
    return "up" if ends["primal"] > ends["dual"] else "down"


def count_messages(task):
    given = task.given
    return sum(given["p"] for _ in range(given["rounds"] * given["workers"]) for _ in ("x", "z"))


def test_only_the_dual_residual_forbids_the_stop():
    for seed in range(50):
        given = draw(when_to_stop, seed).given
        primal, dual, tol = given["primal"], given["rho"] * given["moved"], given["tol"]
        assert given["moved"] < tol  # so forgetting ρ gives the wrong verdict
        stop = max(primal, dual) <= tol
        confirm_choice(
            LESSON,
            "when_to_stop",
            {
                "No: the dual residual is too large": dual > tol,
                "Yes: the copies agree, which is enough": stop == (primal <= tol),
                "Yes: both residuals are small enough": stop,
                "No: the copies must be exactly equal": primal > tol,
            },
        )


def test_only_one_fix_mends_the_stopping_rule():
    lasso, code, rho = ex.problem(ex.Settings()), draw(stopping_bug, 0).code, 10
    X, matrix = lasso.X, lasso.X.T @ lasso.X / ex.ROWS + rho * np.eye(ex.COLUMNS)
    names = {"X": X, "y": lasso.y, "n": ex.ROWS, "lam": lasso.lam, "rho": rho, "np": np}
    names |= {"cho_solve": cho_solve, "soft_threshold": rc.soft_threshold}
    names |= {"factor": cho_factor(matrix), "again": lambda: cho_factor(matrix)}

    def mends(*edits):
        body = code
        for old, new in edits:
            assert old in body
            body = body.replace(old, new)
        exec("def solve(z, w):\n" + textwrap.indent(body, "    "), names)
        return lasso.error(names["solve"](*np.zeros((2, ex.COLUMNS)))) < 0.02

    remember = ("z = soft", "old, z = z, soft")
    check = ("< 0.01", "< 0.01 and rho * np.linalg.norm(z - old) < 0.01")
    confirm_choice(
        LESSON,
        "stopping_bug",
        {
            "It never checks that `z` has settled": mends(remember, check),
            "It should return `x` in place of `z`": mends(("return z", "return x")),
            "It must factorise again in every round": mends(("(factor,", "(again(),")),
            "The threshold should be `lam * rho`": mends(("lam / rho", "lam * rho")),
        },
    )


def test_generated_answers():
    oracles = {
        "z_update": z_by_search,
        "summed_lam": lambda task: sum([task.given["lam"]] * task.given["n"] * 2),
        "balance": move_from_plot,
        "traffic": count_messages,
    }
    confirm_questions(LESSON, oracles)
