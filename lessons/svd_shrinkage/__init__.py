"""Does ridge shrink everything equally?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw, Step
from lessons.svd_shrinkage.experiment import LAM, Settings, facts
from lessons.svd_shrinkage.figures import stage
from lessons.svd_shrinkage.questions import QUESTIONS
from lessons.svd_shrinkage.snippet import snippet
from regcore.solvers.textbook.ridge import ridge

SIMULATED = {"data": ["factors"]}
RIDGE_MARKS = ["cloud.squeezed", "cloud.kept"]
SHARES = ["numbers.strongest", "numbers.weakest"]

LESSON = Lesson(
    folder="svd_shrinkage",
    defaults=Settings(),
    controls=(
        Choice("data", ("factors", "diabetes", "four_rows")),
        Choice("correlation", (0, 0.5, 0.9, 0.99), when=SIMULATED),
        Redraw("seed", when=SIMULATED, folded=True),
    ),
    scenes={
        "weak_first": {"lam": 0.4},
        "uncorrelated": {"correlation": 0, "lam": 1},
        "sign_changes": {"data": "diabetes", "lam": 2},
        "mean_only": {"data": "diabetes", "lam": "max"},
        "four_rows": {"data": "four_rows", "lam": 0},
        "four_rows_ridge": {"data": "four_rows", "lam": 0.025},
    },
    story={
        "cloud": Step({"lam": 0}, [0], ["correlation"], without=RIDGE_MARKS),
        "wobble": Step(
            {"lam": LAM}, [0], ["seed"], ["factors.value", "factors.quality"], RIDGE_MARKS
        ),
        "squeeze": Step({"lam": LAM}, [0], ["lam"], SHARES),
        "stretch": Step({"lam": LAM}, [1], ["correlation"], SHARES),
        "count": Step({"lam": LAM}, [1], ["lam"], [*SHARES, "numbers.df"]),
        "paths": Step({"data": "diabetes", "lam": 2}, [2], ["lam"], ["numbers.norm"]),
        "rule": Step({"lam": LAM}, [1], ["lam"], ["numbers.shift", *SHARES]),
    },
    prediction="sign_changes",
    stage=stage,
    snippet=snippet,
    sources=(rc.svd_shrinkage, ridge),
    questions=QUESTIONS,
    facts=facts,
)
