"""Is my λ your alpha?"""

import regcore as rc
from lessons.conventions.experiment import LIBRARIES, Settings, facts
from lessons.conventions.figures import stage
from lessons.conventions.questions import QUESTIONS
from lessons.conventions.snippet import snippet
from lessons.kit import Choice, Lesson
from regcore.solvers.textbook.ridge import ridge

LESSON = Lesson(
    folder="conventions",
    defaults=Settings(),
    controls=(
        Choice("view", ("copy", "rows", "shift", "units")),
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
    prediction="rows",
    stage=stage,
    snippet=snippet,
    sources=(rc.convert, ridge),
    questions=QUESTIONS,
    facts=facts,
)
