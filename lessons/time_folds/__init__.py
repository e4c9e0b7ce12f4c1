"""How do I choose λ without seeing the future?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw, Step
from lessons.time_folds.experiment import Settings, facts
from lessons.time_folds.experiment.overlap import WORLDS
from lessons.time_folds.experiment.setup import PENALTIES
from lessons.time_folds.figures import VIEWS, stage
from lessons.time_folds.questions import QUESTIONS
from lessons.time_folds.sealed import Commit
from lessons.time_folds.snippet import snippet

ONE_SAMPLE = {"view": ["choose", "compare"]}
SIMULATED = ["panel", "weak", "noise"]
SHUFFLE = {"view": "compare", "data": "noise", "lam": 0.025}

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
        "shuffle": SHUFFLE,
        "no_gap": {"view": "overlap", "gap": 0},
        "purged": {"view": "overlap", "gap": "max"},
        "search": {"view": "search", "tries": "max"},
        "scaling": {"view": "compare", "data": "macro"},
    },
    story={
        "label": Step({"view": "price"}, [0], ["today"], ["price.label"]),
        "forward": Step({}, [0]),
        "purge": Step({"view": "overlap", "gap": 0, "block": 5}, [0], ["gap"], ["numbers.unripe"]),
        "shuffle": Step(SHUFFLE, [0]),
        "false_skill": Step(SHUFFLE, [1], ["lam"], ["numbers.r2"]),
        "choose": Step({}, [1], ["lam"], ["numbers.lam", "numbers.error"]),
        "test": Step(
            {"lam": 0.63},
            [1],
            ["lam", "commit"],
            ["numbers.committed", "numbers.test_r2", "numbers.looks"],
        ),
    },
    prediction="shuffle",
    stage=stage,
    snippet=snippet,
    sources=(rc.time_folds, rc.cross_validate, rc.one_se_rule),
    questions=QUESTIONS,
    facts=facts,
)
