"""Is my λ your alpha?"""

import regcore as rc
from lessons.conventions.experiment import LIBRARIES, MEANT, Settings, facts
from lessons.conventions.figures import stage
from lessons.conventions.questions import QUESTIONS
from lessons.conventions.snippet import snippet
from lessons.kit import Choice, Lesson, Step
from regcore.solvers.textbook.ridge import ridge

TYPED = ["copy.numbers.numbers", "copy.numbers.acts_as"]

LESSON = Lesson(
    folder="conventions",
    defaults=Settings(),
    controls=(
        Choice("view", ("copy", "rows", "shift", "units", "penalty")),
        Choice("library", tuple(LIBRARIES), when={"view": ["copy"]}),
    ),
    scenes={
        "copied": {"lam": 2},
        "known_ridge": {"lam": 0.05},
        "known_lasso": {"library": "lasso", "lam": 0.05},
        "glmnet": {"library": "glmnet", "lam": 4},
        "rows": {"view": "rows", "copies": 2},
        "shift": {"view": "shift", "shift": 1000},
        "units": {"view": "units", "unit": 0.1},
    },
    story={
        "fit": Step({"view": "penalty", "lam": 0}, [0], without=["ridge"]),
        "ridge": Step({"view": "penalty", "lam": 0.4}, [0], ["lam"]),
        "lasso": Step({"view": "penalty", "lam": 0.4}, [1], ["lam"]),
        "units": Step({"view": "units", "unit": 0.1}, [0], ["unit"]),
        "copied": Step({"lam": MEANT}, [0], ["lam"], TYPED),
        "rows": Step({"view": "rows", "copies": 2}, [1], ["copies"], ["rows.n", *TYPED]),
        "rule": Step({"lam": MEANT}, [0], ["lam", "library"], TYPED),
    },
    prediction="rows",
    stage=stage,
    snippet=snippet,
    sources=(rc.convert, ridge),
    questions=QUESTIONS,
    facts=facts,
)
