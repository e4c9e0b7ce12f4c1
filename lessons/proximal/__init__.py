"""One algorithm for any penalty?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw, Step, Toggle
from lessons.proximal.experiment import PENALTIES, Settings, facts
from lessons.proximal.figures import stage
from lessons.proximal.questions import QUESTIONS
from lessons.proximal.snippet import snippet
from regcore.solvers.textbook.proximal_gradient import proximal_step

MOVES = ("moves.before", "moves.after_gradient", "moves.after_prox")

LESSON = Lesson(
    folder="proximal",
    defaults=Settings(),
    controls=(
        Choice("view", ("moves", "prox", "race", "stream", "gallery")),
        Choice("penalty", PENALTIES, when={"view": ["moves", "prox"]}),
        Choice("lam", (0.01, 0.1, 1), when={"view": ["race"]}),
        Toggle("decay", when={"view": ["stream"]}),
        Redraw("seed", when={"view": ["race", "stream"]}, folded=True),
    ),
    scenes={
        "two_moves": {"iteration": 2},
        "cancel": {"iteration": "max"},
        "swap": {"view": "prox", "penalty": "group", "threshold": 0.6},
        "gallery": {"view": "gallery", "threshold": 0.6},
        "own": {"view": "prox", "penalty": "non_negative", "threshold": 0.6},
        "momentum": {"view": "race", "step": 1},
        "too_long": {"view": "race", "step": 2.1},
        "stream": {"view": "stream", "batch": 4},
    },
    story={
        "downhill": Step({"iteration": 1}, [0], without=["moves.prox", "optimum"]),
        "pull": Step({"iteration": 1}, [0], numbers=MOVES[1:], without=["optimum"]),
        "repeat": Step({"iteration": 2}, [0], ["iteration"], [*MOVES, "optimum"]),
        "swap": Step({"view": "prox", "threshold": 0.6}, [0], ["penalty", "threshold"]),
        "momentum": Step({"view": "race", "step": 1}, [0]),
        "too_long": Step({"view": "race", "step": 1.5}, [0], ["step"]),
        "result": Step({"iteration": "max"}, [1], numbers=MOVES),
    },
    prediction="stream",
    stage=stage,
    snippet=snippet,
    sources=(
        rc.NonNegativeLasso,
        proximal_step,
        rc.proximal_gradient,
        rc.online_proximal,
        rc.lipschitz,
    ),
    questions=QUESTIONS,
    facts=facts,
)
