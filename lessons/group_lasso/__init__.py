"""What if variables come in teams?"""

import regcore as rc
from lessons.group_lasso.experiment import PAIR_LAM, Settings, facts
from lessons.group_lasso.figures import VIEWS, stage
from lessons.group_lasso.questions import QUESTIONS
from lessons.group_lasso.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw, Step

SIMULATED = {"view": [view for view in VIEWS if view != "pair"]}
COUNTS = [f"teams.{name}" for name in ("sector", "value", "region", "quality")]

LESSON = Lesson(
    folder="group_lasso",
    defaults=Settings(),
    controls=(Choice("view", tuple(VIEWS)), Redraw("seed", when=SIMULATED, folded=True)),
    scenes={
        "whole": {"lam": 0.1},
        "dense": {"lam": 0.25},
        "unit": {"view": "weights", "power": 0},
        "root": {"view": "weights", "power": 0.5},
        "wrong": {"view": "wrong"},
        "squared": {"view": "squared", "lam": 0.16},
        "pair": {"view": "pair", "lam": PAIR_LAM},
        "dropped": {"view": "pair", "lam": 6.5},
    },
    story={
        "split": Step({"lam": 0.1}, [2]),
        "whole": Step({"lam": 0.1}, [1], ["lam"], COUNTS),
        "lengths": Step({"lam": 0.1}, [0], ["lam"]),
        "weights": Step({"view": "weights", "power": 0}, [1], ["power"]),
        "wrong": Step({"view": "wrong"}, [2], ["lam"], ["right", "wrong", "lasso"]),
        "rule": Step(
            {"view": "pair", "lam": PAIR_LAM},
            [0],
            ["lam"],
            ["pair.first", "pair.second", "pair.length"],
            without=["pair.unstopped"],
        ),
    },
    prediction="unit",
    stage=stage,
    snippet=snippet,
    sources=(rc.GroupLasso.prox, rc.GroupLasso.shrink, rc.proximal_gradient),
    questions=QUESTIONS,
    facts=facts,
)
