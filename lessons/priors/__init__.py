"""What belief is a penalty?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw, Step, Toggle
from lessons.priors.experiment import WIDTH, Settings, facts
from lessons.priors.figures import stage
from lessons.priors.questions import QUESTIONS
from lessons.priors.snippet import snippet

POSTERIOR = ["beliefs.posterior", "mode", "mean"]

LESSON = Lesson(
    folder="priors",
    defaults=Settings(),
    controls=(
        Choice("prior", ("gaussian", "laplace")),
        Choice("n", (5, 20, 200)),
        Toggle("forget_n", folded=True),
        Redraw("seed", folded=True),
    ),
    scenes={
        "ridge": {"scale": 0.5},
        "vague": {"scale": "max"},
        "more_rows": {"n": 200, "scale": 0.5},
        "lasso": {"prior": "laplace", "scale": 0.32},
        "zero_mode": {"prior": "laplace", "scale": 0.13},
        "forget_n": {"forget_n": True, "scale": 1},
    },
    story={
        "prior": Step({"scale": WIDTH}, [0], ["scale"], without=["beliefs.likelihood", *POSTERIOR]),
        "likelihood": Step({"scale": WIDTH}, [0], ["n"], ["least_squares"], POSTERIOR),
        "posterior": Step(
            {"scale": WIDTH}, [0], ["scale", "n"], ["least_squares", "numbers.mode"], ["mean"]
        ),
        "ridge": Step({"scale": WIDTH}, [1], ["scale"], ["numbers.mode", "numbers.fit.gaussian"]),
        "lasso": Step(
            {"prior": "laplace", "scale": 0.32},
            [0],
            ["scale"],
            ["numbers.mode", "numbers.fit.laplace"],
            ["mean"],
        ),
        "mean": Step(
            {"prior": "laplace", "scale": 0.13}, [0], ["scale"], ["numbers.mode", "numbers.mean"]
        ),
        "rule": Step(
            {"scale": WIDTH},
            [2],
            ["scale"],
            ["least_squares", "numbers.mode", "numbers.lam.gaussian", "numbers.fit.gaussian"],
            ["mean"],
        ),
    },
    prediction="zero_mode",
    stage=stage,
    snippet=snippet,
    sources=(rc.prior_lam, rc.slope_posterior),
    questions=QUESTIONS,
    facts=facts,
)
