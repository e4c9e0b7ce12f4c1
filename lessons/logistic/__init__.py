"""Will it beat the benchmark?"""

from lessons.kit import Choice, Lesson, Redraw, Step
from lessons.logistic.experiment import L1_SHARES, Settings, facts
from lessons.logistic.figures import stage
from lessons.logistic.questions import QUESTIONS
from lessons.logistic.snippet import snippet
from regcore.losses.logistic import log_loss
from regcore.solvers.textbook.newton import newton

LESSON = Lesson(
    folder="logistic",
    defaults=Settings(),
    controls=(
        Choice("view", ("overlap", "separable", "folds", "sklearn")),
        Choice("penalty", tuple(L1_SHARES)),
        Redraw("seed", folded=True),
    ),
    scenes={
        "boundary": {"lam": 0.02},
        "separable": {"view": "separable", "lam": 0.0001},
        "base_rate": {"lam": "max"},
        "overconfident": {"view": "folds", "lam": "min"},
        "chosen": {"view": "folds", "lam": 0.032},
        "sklearn": {"view": "sklearn", "lam": 0.16},
    },
    story={
        "stocks": Step({"lam": 0.02}, [0], without=["boundary.even", "boundary.outer"]),
        "boundary": Step({"lam": 0.02}, [0], ["lam"], ["factors.value", "factors.momentum"]),
        "loss": Step({"lam": 0.02}, [1], numbers=["numbers.loss"], without=["base_rate"]),
        "caution": Step({"lam": 0.02}, [1], ["lam"], ["non_zero", "base_rate"]),
        "separable": Step(
            {"view": "separable", "lam": 0.02},
            [0],
            ["lam"],
            ["factors.value", "factors.momentum", "numbers.wrong", "numbers.loss"],
        ),
        "choose": Step(
            {"view": "folds", "lam": 0.032},
            [0],
            ["lam"],
            ["non_zero", "numbers.loss", "numbers.validation"],
            without=["curve.one_se"],
        ),
    },
    prediction="separable",
    stage=stage,
    snippet=snippet,
    sources=(log_loss, newton),
    questions=QUESTIONS,
    facts=facts,
)
