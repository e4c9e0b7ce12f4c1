"""Recall questions on overfitting, and on what a penalty charges."""

import numpy as np
from numpy.random import Generator

from lessons.recall.tasks import Explain, Numeric, Select


def _signed(rng: Generator, name: str) -> tuple[np.ndarray, dict[str, int]]:
    """Three whole numbers, of which the second is negative."""
    values = rng.integers(1, 7, 3) * [1, -1, 1]
    return values, {f"{name}{j}": int(value) for j, value in enumerate(values, 1)}


def training_error(rng: Generator) -> Numeric:
    (misses, _), fitted = _signed(rng, "r"), rng.integers(12, 25, 3)
    given = {f"y{j}": int(y) for j, y in enumerate(fitted + misses, 1)}
    total = int((misses**2).sum())
    return Numeric(
        total / 3,
        slips={"sum": total, "no_square": np.abs(misses).mean()},
        given=given | {f"f{j}": int(f) for j, f in enumerate(fitted, 1)},
        working={"total": total},
        scene="modest",
    )


def pick_degree(rng: Generator) -> Select:
    names = ("low", "middle", "high")
    train, test = np.sort(rng.choice(np.arange(2, 20), 3, replace=False))[::-1], np.empty(3)
    best = int(rng.integers(3))
    test[np.argsort(np.abs(np.arange(3) - best), kind="stable")] = np.cumsum(
        [rng.integers(22, 30), *rng.integers(8, 30, 2)]
    )
    given = {f"train{j}": train[j] / 10 for j in range(3)}
    given |= {f"test{j}": test[j] / 10 for j in range(3)}
    return Select(names[best], given=given, working={"least": test[best] / 10}, scene="modest")


def ridge_objective(rng: Generator) -> Numeric:
    (beta, given), loss = _signed(rng, "b"), int(rng.integers(1, 6))
    lam, squares = float(rng.choice([0.1, 0.2, 0.5])), int((beta**2).sum())
    return Numeric(
        loss + lam * squares / 2,
        slips={"no_half": loss + lam * squares, "lasso": loss + lam * np.abs(beta).sum()},
        given=given | {"loss": loss, "lam": lam},
        working={"squares": squares},
        scene="ridge",
    )


def lasso_objective(rng: Generator) -> Numeric:
    (beta, given), loss = _signed(rng, "b"), int(rng.integers(1, 6))
    lam, sizes = float(rng.choice([0.1, 0.2, 0.5])), int(np.abs(beta).sum())
    return Numeric(
        loss + lam * sizes,
        slips={"signs": loss + lam * beta.sum(), "ridge": loss + lam * (beta**2).sum() / 2},
        given=given | {"loss": loss, "lam": lam},
        working={"sizes": sizes},
        scene="lasso",
    )


def break_even(rng: Generator) -> Numeric:
    loss, calm, wild = (int(rng.integers(*span)) for span in ((1, 6), (10, 40), (50, 200)))
    return Numeric(
        loss / (wild - calm),
        slips={"one_penalty": loss / wild},
        given={"loss": loss, "calm": calm, "wild": wild},
        working={"gap": wild - calm},
        scene="ridge",
    )


def one_more_degree(rng: Generator) -> Select:
    return Select("train_falls", scene="overfitted")


def exact_zeros(rng: Generator) -> Select:
    return Select("lasso", scene="lasso", slip_scenes={"ridge": "ridge", "both": "ridge"})


def why_worse(rng: Generator) -> Explain:
    return Explain(scene="ridge")


QUESTIONS = (
    pick_degree,
    ridge_objective,
    training_error,
    one_more_degree,
    lasso_objective,
    exact_zeros,
    break_even,
    why_worse,
)
