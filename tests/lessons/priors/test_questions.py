from scipy.optimize import minimize_scalar

from lessons.kit import Text
from lessons.priors import LESSON
from tests.lessons.oracles import confirm_questions


def peak(estimate, n, noise, minus_log_prior):
    def cost(beta):
        return n * (beta - estimate) ** 2 / (2 * noise**2) + minus_log_prior(beta)

    return minimize_scalar(cost, bounds=(0, estimate), options={"xatol": 1e-11}).x


def ridge_lam(n, noise, tau):
    return 1 / peak(1, n, noise, lambda beta: beta**2 / (2 * tau**2)) - 1


def laplace_mode(n, noise, b, estimate):
    return peak(estimate, n, noise, lambda beta: abs(beta) / b)


def lam_from_peaks(task):
    estimate, mode = (line.x[line.y.argmax()] for line in task.plot(Text("priors")).marks)
    return estimate / mode - 1


def test_generated_answers():
    oracles = {
        "ridge_lam": lambda task: ridge_lam(**task.given),
        "laplace_mode": lambda task: laplace_mode(**task.given),
        "more_rows": lambda task: ridge_lam(
            task.given["more"], 1, (task.given["n"] * task.given["lam"]) ** -0.5
        ),
        "lam_from_peaks": lam_from_peaks,
    }
    confirm_questions(LESSON, oracles)
