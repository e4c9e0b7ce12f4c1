"""Which λ, and how sure?"""

import regcore as rc
from lessons.cross_validation.experiment import COLUMNS, Settings, facts
from lessons.cross_validation.figures import stage
from lessons.cross_validation.questions import QUESTIONS
from lessons.cross_validation.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw

SIMULATED = ("rule", "split", "selection", "criteria")
CRITERIA = {"view": ["criteria"]}

LESSON = Lesson(
    folder="cross_validation",
    defaults=Settings(),
    controls=(
        Choice("view", ("rule", "five", "three", *SIMULATED[1:]), folded=True),
        Choice("penalty", ("ridge", "lasso"), when=CRITERIA),
        Choice("columns", COLUMNS, when=CRITERIA),
        Redraw("seed", when={"view": SIMULATED}, folded=True),
    ),
    scenes={
        "folds": {"step": 2},
        "five": {"view": "five"},
        "three": {"view": "three"},
        "split": {"view": "split"},
        "too_many": {"view": "selection"},
        "shortcuts": {"view": "criteria"},
        "exact_fit": {"view": "criteria", "penalty": "lasso", "columns": COLUMNS[-1]},
    },
    prediction="too_many",
    stage=stage,
    snippet=snippet,
    sources=(rc.cross_validate, rc.one_se_rule, rc.leave_one_out, rc.information_criteria),
    questions=QUESTIONS,
    facts=facts,
)
