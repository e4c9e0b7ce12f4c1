"""Which λ, and how sure?"""

import regcore as rc
from lessons.cross_validation.experiment import COLUMNS, Settings, facts
from lessons.cross_validation.figures import stage
from lessons.cross_validation.questions import QUESTIONS
from lessons.cross_validation.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw, Step

SIMULATED = ("rule", "split", "selection", "criteria", "rounds", "twins")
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
        "doubt": {"step": 3},
        "lasso_df": {"view": "criteria", "penalty": "lasso"},
        "twins": {"view": "twins"},
    },
    story={
        "hold_back": Step({"view": "rounds", "round": 1}, [0]),
        "take_turns": Step({"view": "rounds", "round": 2}, [0], ["round"], ["rounds.average"]),
        "curves": Step({"step": 1}, [0], ["seed"], without=["rule.mean"]),
        "average": Step(
            {"step": 2}, [0], ["seed"], ["rule.lam_min", "rule.least"], ["rule.average"]
        ),
        "doubt": Step({"step": 4}, [0], ["seed"], ["rule.least", "rule.se", "rule.line"]),
        "choice": Step(
            {"step": 5},
            [0],
            numbers=["rule.lam_min", "rule.line", "rule.lam_1se"],
            without=["rule.fold"],
        ),
    },
    prediction="too_many",
    stage=stage,
    snippet=snippet,
    sources=(rc.cross_validate, rc.one_se_rule, rc.leave_one_out, rc.information_criteria),
    questions=QUESTIONS,
    facts=facts,
)
