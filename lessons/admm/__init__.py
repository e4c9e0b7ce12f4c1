"""What if the data do not fit one machine?"""

import regcore as rc
from lessons.admm.experiment import Settings, facts
from lessons.admm.figures import VIEWS, stage
from lessons.admm.questions import QUESTIONS
from lessons.admm.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw, Step
from regcore.prepare.moments import Moments
from regcore.solvers.textbook.admm import admm_round, admm_rounds

LESSON = Lesson(
    folder="admm",
    defaults=Settings(),
    controls=(
        Choice("view", tuple(VIEWS)),
        Choice("start", (0.01, 0.1, 1, 10, 100), when={"view": ["steps", "adapt"]}),
        Choice("lam", (0.02, 0.2, 0.5), folded=True),
        Redraw("seed", folded=True),
    ),
    scenes={
        "steps": {"update": 3},
        "speed": {"view": "speed", "rho": 20},
        "adapt": {"view": "adapt", "start": 100, "round": "max"},
        "stop": {"view": "stop", "rho": 10},
        "scale": {"view": "scale", "summed": 0.2},
        "moments": {"view": "moments", "workers": 4},
        "consensus": {"view": "consensus", "workers": 4, "round": 15},
    },
    story={
        "apart": Step({"view": "consensus", "workers": 4}, [0], without=["consensus.centre"]),
        "fit": Step({"update": 1}, [0], without=["steps.z"]),
        "shrink": Step({"update": 2}, [0], numbers=["numbers.x", "numbers.z"]),
        "tally": Step({"update": 3}, [1]),
        "agree": Step({"update": 3}, [0], ["update"], ["numbers.done", "numbers.error"]),
        "tie": Step(
            {"view": "speed", "rho": 1},
            [0],
            ["rho"],
            ["numbers.rounds", "numbers.non_zero", "numbers.error"],
        ),
        "consensus": Step(
            {"view": "consensus", "workers": 4, "round": 1},
            [1],
            ["round"],
            ["numbers.sent", "numbers.in_rows", "numbers.error"],
        ),
    },
    prediction="speed",
    stage=stage,
    snippet=snippet,
    sources=(admm_round, admm_rounds, rc.admm, rc.path_from_moments, Moments.__add__),
    questions=QUESTIONS,
    facts=facts,
)
