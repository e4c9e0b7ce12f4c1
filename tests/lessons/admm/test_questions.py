from scipy.optimize import minimize_scalar

from lessons.admm import LESSON
from lessons.admm.questions import when_to_stop
from lessons.kit import Text
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions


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
        assert max(given["primal"], given["moved"]) < given["tol"] < given["rho"] * given["moved"]


def test_generated_answers():
    oracles = {
        "z_update": z_by_search,
        "summed_lam": lambda task: sum([task.given["lam"]] * task.given["n"] * 2),
        "balance": move_from_plot,
        "traffic": count_messages,
    }
    confirm_questions(LESSON, oracles)
