"""Why would a worse fit be better?"""

from lessons.kit import Choice, Lesson, Redraw, Step, Toggle
from lessons.overfitting.experiment import (
    LASSO_LAM,
    MODEST,
    RIDGE_LAM,
    SEEDS,
    TOP,
    Settings,
    facts,
    nudged,
)
from lessons.overfitting.figures import stage
from lessons.overfitting.figures.shared import movable
from lessons.overfitting.questions import QUESTIONS
from lessons.overfitting.snippet import snippet
from regcore.solvers.textbook.ridge import ridge

CURVE = {"view": ["curve"]}
WILD = {"penalty": "least_squares", "degree": TOP}
ERRORS = ["numbers.train", "numbers.test"]

LESSON = Lesson(
    folder="overfitting",
    defaults=Settings(),
    controls=(
        Choice("view", ("curve", "diabetes"), folded=True),
        Choice("penalty", ("least_squares", "ridge", "lasso"), when=CURVE),
        Toggle("fresh", when=CURVE, folded=True),
        Redraw("seed", SEEDS, when=CURVE, folded=True),
        movable("seed", **CURVE),
    ),
    scenes={
        "modest": WILD | {"degree": MODEST, "fresh": True},
        "overfitted": WILD | {"fresh": True},
        "nudged": WILD | {"points": nudged()},
        "ridge": {"lam": RIDGE_LAM},
        "too_much": {"lam": 1},
        "lasso": {"penalty": "lasso", "lam": LASSO_LAM},
        "real_data": {"view": "diabetes", "lam": 16},
    },
    story={
        "readings": Step(WILD | {"degree": 1}, [0], ["degree"], without=["truth"]),
        "perfect": Step(WILD, [0], ["degree"], ERRORS[:1], without=["truth"]),
        "new": Step(WILD | {"fresh": True}, [0], ["degree"], ERRORS),
        "swing": Step(WILD, [0], ["degree", "points"], ERRORS),
        "charge": Step({"lam": RIDGE_LAM}, [0], ["lam", "points"], [*ERRORS, "numbers.largest"]),
        "lasso": Step(
            {"penalty": "lasso", "lam": LASSO_LAM}, [1], ["lam", "penalty"], ["numbers.zeros"]
        ),
        "result": Step({"lam": RIDGE_LAM}, [2], ["lam"], ERRORS),
    },
    prediction="nudged",
    stage=stage,
    frame=stage,
    snippet=snippet,
    sources=(ridge,),
    questions=QUESTIONS,
    facts=facts,
)
