"""What belief is a penalty?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw, Toggle
from lessons.priors.experiment import Settings, facts
from lessons.priors.figures import stage
from lessons.priors.questions import QUESTIONS
from lessons.priors.snippet import snippet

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
    prediction="zero_mode",
    stage=stage,
    snippet=snippet,
    sources=(rc.prior_lam, rc.slope_posterior),
    questions=QUESTIONS,
    facts=facts,
)
