import numpy as np

import regcore as rc
from lessons.recall.tasks import draw
from lessons.svd_shrinkage import LESSON
from lessons.svd_shrinkage.experiment import Settings, run
from lessons.svd_shrinkage.questions import svd_bug
from tests.lessons.proofs import confirm_choice, confirm_prediction, proves

DIABETES = run(Settings("diabetes"))
STEADY = (np.diff(np.abs(DIABETES.coefs), axis=0) <= 0).all()


@proves("Only the length of β must fall. The coloured lines cross zero")
def test_the_prediction():
    confirm_prediction(
        LESSON,
        "We fit ridge to the diabetes data and raise λ from zero. "
        "What can happen to a single coefficient?",
        {
            "It can grow, or even change its sign": DIABETES.grown.any() and DIABETES.flipped.any(),
            "It can only fall steadily towards zero": STEADY,
            "It can drop to zero and then stay there": (DIABETES.coefs[-1] == 0).any(),
        },
    )


def test_monotone():
    assert np.allclose(DIABETES.X.std(axis=0), 1)
    verdicts = {
        "No: only the length of β must fall": not STEADY and (np.diff(DIABETES.norm) < 0).all(),
        "Yes: each is multiplied by a falling factor": STEADY,
        "No: one may grow, but it keeps its sign": not DIABETES.flipped.any(),
        "Yes, if the columns are standardised": STEADY,
    }
    confirm_choice(LESSON, "monotone", verdicts)


def test_svd_bug():
    X, code = DIABETES.X, draw(svd_bug, 0).code
    y = X @ DIABETES.coefs[0]

    def mends(old, new):
        assert old in code
        scope = {"np": np, "X": X, "y": y, "lam": 0.3}
        exec(code.replace(old, new), scope)
        return np.allclose(scope["beta"], rc.fit(X, y, rc.Ridge(), 0.3).coef)

    verdicts = {
        "`U.T @ y` must also be divided by `d`": mends("(U.T @ y)", "(U.T @ y) / d"),
        "`lam` must not be multiplied by `len(y)`": mends("len(y) * lam", "lam"),
        "Both `d**2` in `kept` must be `d`": mends("d**2", "d"),
        "The last line must use `Vt`, not `Vt.T`": mends("Vt.T", "Vt"),
    }
    confirm_choice(LESSON, "svd_bug", verdicts)
