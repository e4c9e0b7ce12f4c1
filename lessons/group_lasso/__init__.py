"""What if variables come in teams?"""

import regcore as rc
from lessons.group_lasso.experiment import Settings, facts
from lessons.group_lasso.figures import VIEWS, stage
from lessons.group_lasso.questions import QUESTIONS
from lessons.group_lasso.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw

LESSON = Lesson(
    folder="group_lasso",
    defaults=Settings(),
    controls=(Choice("view", tuple(VIEWS)), Redraw("seed", folded=True)),
    scenes={
        "whole": {"lam": 0.1},
        "dense": {"lam": 0.25},
        "unit": {"view": "weights", "power": 0},
        "root": {"view": "weights", "power": 0.5},
        "wrong": {"view": "wrong"},
        "squared": {"view": "squared", "lam": 0.16},
    },
    prediction="unit",
    stage=stage,
    snippet=snippet,
    sources=(rc.GroupLasso.prox, rc.GroupLasso.shrink, rc.proximal_gradient),
    questions=QUESTIONS,
    facts=facts,
)
