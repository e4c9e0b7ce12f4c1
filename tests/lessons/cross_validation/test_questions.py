import numpy as np
from scipy.stats import sem

import regcore as rc
from lessons.cross_validation import LESSON, questions
from lessons.cross_validation.experiment import LAMS, Settings, compare, sample
from lessons.kit import Text
from lessons.recall.tasks import draw
from tests.lessons.oracles import confirm_questions
from tests.lessons.proofs import confirm_choice


def read_off_the_plot(task):
    panel = task.plot(Text("cross_validation"))
    whiskers, line, _ = panel.marks
    return float(panel.x.ticks[np.flatnonzero(line.y <= whiskers.y1[line.y.argmin()])[-1]])


def bic(task):
    n = task.given["n"]
    return n * np.log(task.given["rss"] / n) + (task.given["kept"] + 1) * np.log(n)


def test_generated_answers():
    oracles = {
        "one_se_choice": read_off_the_plot,
        "standard_error": lambda task: sem(list(task.given.values())),
        "lasso_bic": bic,
        "left_out": lambda task: task.given["residual"] / (1 - task.given["leverage"]),
    }
    confirm_questions(LESSON, oracles)


def test_only_averaging_the_errors_mends_the_code(studies):
    code = draw(questions.averaging_bug, 0).code

    def mends(old, new):
        assert old in code
        for seed, result in enumerate(studies[:5]):
            X, y = sample(seed).X, sample(seed).y
            names = {"np": np, "rc": rc, "X": X, "y": y, "errors": result.fold_errors, "lams": LAMS}
            exec(code.replace(old, new), names)
            wanted = rc.fit(X, y, rc.Lasso(), LAMS[result.curve.best])
            if not np.allclose(names["final"].coef, wanted.coef):
                return False
        return True

    verdicts = {
        "It must average the errors, then minimise": mends("argmin(axis=1)", "mean(0).argmin()"),
        "It must take the median of `lams[best]`": mends(
            "lams[best].mean()", "np.median(lams[best])"
        ),
        "It must not refit to the validation rows too": mends("(X, y,", "(X[:48], y[:48],"),
    }
    confirm_choice(LESSON, "averaging_bug", verdicts)


def test_only_folds_can_choose_with_more_columns_than_rows():
    runs = [compare(Settings(penalty="lasso", columns=80, seed=seed)) for seed in range(5)]
    regrets = [r.curves["truth"][r.picks["folds"]] / r.curves["truth"].min() for r in runs]
    verdicts = {
        "Five-fold cross-validation": np.median(regrets) < 1.2,
        "BIC, with its heavier charge": any(r.criteria.bic.argmin() > 0 for r in runs),
        "Cp, with σ² from least squares": any(r.criteria.noise_variance for r in runs),
    }
    confirm_choice(LESSON, "wide", verdicts)
