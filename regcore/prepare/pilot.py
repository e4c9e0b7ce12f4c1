"""How small λ must be to stop mattering, judged from a rough fit with no penalty: the pilot.

With G the loss's curvature and g the penalty's slope at the pilot, a small λ moves the
coefficients by λ·G⁻¹g. Once that moves the predictions by a small share of their own standard
error, no smaller λ can validate noticeably better.
"""

import numpy as np

from regcore.arrays import Array, Indices
from regcore.losses.logistic import LogLoss
from regcore.losses.squared import Quadratic
from regcore.penalties.base import Penalty

SHARE = 0.02  # of a standard error
WIDE_SHARE = 0.1  # the columns left out of the pilot are noise, which favours a larger λ
DAMPING = 1e-7  # for dependent columns; also the least noise that a Gram matrix can show
MOST_COLUMNS = 50
NEWTON_STEPS = 8  # separable classes would go on for ever


@np.errstate(all="ignore")
def negligible_lam(problem: Quadratic | LogLoss, penalty: Penalty, n: int) -> float:
    """Infinite if there is nothing to fit, or the penalty does not pull on the pilot."""
    p = problem.size.shape[1]
    wide = n <= p + 2
    if isinstance(problem, LogLoss):
        columns = np.arange(p)
        if wide:
            centred = problem.y - problem.intercept * (problem.shares @ problem.y)
            roots = np.sqrt(problem.shares)
            rows = problem.X * roots[:, None], centred * roots
            columns = _forward_selection(Quadratic.from_rows(*rows, form_gram=False), n)
        model, noise = _logistic_model(problem, columns), 1.0
        fitted = _solve(model, model.corr[0])
    else:
        columns = _forward_selection(problem, n) if wide else np.arange(p)
        model = problem.restricted(columns) if wide else problem
        fitted = _solve(model, model.corr[0])
        stack = fitted[None, None]
        unexplained = 2 * model.loss(stack, model.residual_corr(stack))[0, 0]
        noise = max(unexplained * n / max(n - len(columns) - 1, 1), DAMPING**2 * model.power[0])
    if not np.isfinite(fitted).all() or not fitted.any():
        return np.inf
    coef = np.zeros(p)
    coef[columns] = fitted
    # More damping: to follow directions that the rows hardly see would only strain the solvers.
    shift = _solve(model, _slope(penalty, coef)[columns], 100 * DAMPING)
    ratio = noise * len(columns) / n / (shift @ model.full_gram[0] @ shift)
    return float((WIDE_SHARE if wide else SHARE) * np.sqrt(ratio)) if ratio > 0 else np.inf


def _solve(model: Quadratic, side: Array, damping: float = DAMPING) -> Array:
    size = model.size[0]
    system = model.unit_gram[0] + damping * np.eye(len(size))
    return np.asarray(np.linalg.solve(system, side / size) / size)


def _slope(penalty: Penalty, coef: Array) -> Array:
    """A very short prox moves a point against the penalty's gradient."""
    coef = penalty.prox(coef, 0.0)  # to within any constraint
    if not (value := penalty.value(coef)) > 0:
        return np.zeros_like(coef)
    step = 1e-10 * float(coef @ coef) / value
    return (coef - penalty.prox(coef, step)) / step


def _logistic_model(problem: LogLoss, columns: Indices) -> Quadratic:
    """The second-order model, after enough Newton steps to be near the pilot."""
    scores, coef = np.full(len(problem.y), problem.null_fit[0]), np.zeros(problem.X.shape[1])
    for _ in range(NEWTON_STEPS):
        model, means = problem.quadratic(scores, columns)
        coef[columns] = _solve(model, model.corr[0])
        before, scores = scores, problem.X @ coef + means[-1] - means[:-1] @ coef[columns]
        if problem.shares @ (scores - before) ** 2 <= 0.01 * problem.shares @ scores**2:
            break
    return model


def _forward_selection(problem: Quadratic, n: int) -> Indices:
    """Take the column that explains most, again and again; keep those that beat chance."""
    X, y = problem.rows(0)
    size, p = problem.size[0], X.shape[1]
    pull, room, unexplained = problem.corr[0] / size, np.ones(p), float(y @ y)
    factor = np.zeros((max(1, min(n // 2, p, MOST_COLUMNS)), p))  # a pivoted Cholesky factor
    columns, scores, charge = [], [], 0.0
    for k, row in enumerate(factor):
        gains = np.where(room > DAMPING, pull**2 / room, 0)
        j = gains.argmax()
        if k and not (gains[j] > 0 and unexplained > DAMPING**2 * (y @ y)):
            break
        row[:] = (X[:, j] @ X / (size * size[j]) - factor[:k, j] @ factor[:k]) / np.sqrt(room[j])
        pull = pull - row * pull[j] / np.sqrt(room[j])
        room -= row**2
        unexplained = max(unexplained - gains[j], 0.0)
        charge += 2 * np.log(p) / (n - k)  # what the best of p useless columns would gain
        columns.append(j)
        scores.append(np.log(unexplained) + charge)
    return np.array(columns[: np.argmin(scores) + 1])
