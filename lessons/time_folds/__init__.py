"""How do I choose λ without seeing the future?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw
from lessons.time_folds.experiment import Settings, facts
from lessons.time_folds.experiment.overlap import WORLDS
from lessons.time_folds.experiment.setup import PENALTIES
from lessons.time_folds.figures import VIEWS, stage
from lessons.time_folds.questions import QUESTIONS
from lessons.time_folds.sealed import Commit
from lessons.time_folds.snippet import snippet

ONE_SAMPLE = {"view": ["choose", "compare"]}
SIMULATED = ["panel", "weak", "noise"]

LESSON = Lesson(
    folder="time_folds",
    defaults=Settings(),
    controls=(
        Choice("view", tuple(VIEWS), folded=True),
        Commit("commit", "lam", ("data", "seed"), when={"view": ["choose"]}),
        Choice("data", (*SIMULATED, "macro"), when=ONE_SAMPLE),
        Choice("penalty", tuple(PENALTIES), when=ONE_SAMPLE, folded=True),
        Choice("window", ("expanding", "rolling"), when=ONE_SAMPLE, folded=True),
        Redraw("seed", when=ONE_SAMPLE | {"data": SIMULATED}, folded=True),
        Choice("world", tuple(WORLDS), when={"view": ["overlap"]}),
    ),
    scenes={
        "choose": {},
        "weak": {"data": "weak", "penalty": "lasso", "lam": 0.02},
        "macro": {"data": "macro", "window": "rolling", "lam": 0.25},
        "shuffle": {"view": "compare", "data": "noise", "lam": 0.025},
        "no_gap": {"view": "overlap", "gap": 0},
        "purged": {"view": "overlap", "gap": "max"},
        "search": {"view": "search", "tries": "max"},
    },
    prediction="shuffle",
    stage=stage,
    snippet=snippet,
    sources=(rc.time_folds, rc.cross_validate, rc.one_se_rule),
    questions=QUESTIONS,
    facts=facts,
)
