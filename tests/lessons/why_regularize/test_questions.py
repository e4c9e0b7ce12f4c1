import numpy as np

import regcore as rc
from lessons.kit import Text
from lessons.why_regularize import LESSON
from lessons.why_regularize.experiment import fund
from lessons.why_regularize.questions import training_bug
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def gram(task):
    return np.array([[1, task.given["r"]], [task.given["r"], 1]])


def objective(task):
    g = task.given
    return g["sse"] / 2 / g["n"] + g["lam"] * (g["b1"] ** 2 + g["b2"] ** 2) / 2


def standard_error(task):
    return task.given["sigma"] * np.sqrt(np.linalg.inv(task.given["n"] * gram(task))[0, 0])


def error_from_bars(task):
    bias, variance, noise = task.plot(Text("why_regularize")).marks[0].y1
    signs = np.array([-1, 1])
    return np.mean((bias + np.sqrt(variance) * signs[:, None] - np.sqrt(noise) * signs) ** 2)


def test_generated_answers():
    oracles = {
        "condition_number": lambda task: np.linalg.cond(gram(task)),
        "objective": objective,
        "standard_error": standard_error,
        "read_bars": error_from_bars,
    }
    confirm_questions(LESSON, oracles)


def test_only_new_rows_mend_the_choice_of_lam():
    code = training_bug(None).code

    def mends(old, new):
        assert old in code
        chosen = set()
        for seed in range(8):
            seen, unseen = fund(60, 0.95, seed), fund(500, 0.95, 100 + seed)
            scope = {"np": np, "rc": rc, "X": seen.X, "y": seen.y, "new": unseen}
            exec(code.replace(old, new), scope)
            chosen.add(scope["best"])
        return len(chosen) > 1

    charged = "+ lam * np.sum(fit.coef**2) for lam, fit in zip(lams, fits)"
    confirm_choice(
        LESSON,
        "training_bug",
        {
            "It scores the rows that it fitted": mends(
                "y - fit.predict(X)", "new.y - fit.predict(new.X)"
            ),
            "The grid of λ is much too coarse": mends(
                "[0, 0.01, 0.1, 1, 10]", "np.arange(20) / 20"
            ),
            "The errors must include the penalty": mends("for fit in fits", charged),
            "It should take `argmax` of the errors": mends("argmin", "argmax"),
        },
    )


def test_a_copied_column_changes_nothing_but_the_split():
    days = fund(60, 0.95, 0)
    X, wider = days.X, np.column_stack([days.X, days.X[:, 0]])
    before, after = (np.linalg.lstsq(columns, days.y)[0] for columns in (X, wider))
    shift = np.array([1, 0, 0, 0, 0, -1])
    same, free = (np.allclose(X @ before, wider @ (after + k * shift)) for k in (0, 1))
    gain = np.mean((days.y - X @ before) ** 2 - (days.y - wider @ after) ** 2)
    confirm_choice(
        LESSON,
        "duplicate",
        {
            "The fit is the same; the loadings are not unique": same and free,
            "Training error falls, as there is one more column": gain > 1e-10,
            "Value now counts twice in the predictions": np.isclose(
                after[0] + after[-1], 2 * before[0]
            ),
            "Each copy has to take half of the loading": not free,
        },
    )
