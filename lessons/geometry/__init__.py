"""Why corners?"""

import regcore as rc
from lessons.geometry.experiment import L1_SHARES, STARTS, Settings
from lessons.geometry.facts import facts
from lessons.geometry.figures import stage
from lessons.geometry.questions import QUESTIONS
from lessons.geometry.snippet import snippet
from lessons.kit import Choice, Lesson, Step

PLAIN, SYMBOLS = ["least_squares", "within.best"], ["numbers.b", "numbers.fit"]

LESSON = Lesson(
    folder="geometry",
    defaults=Settings(),
    controls=(
        Choice("penalty", tuple(L1_SHARES)),
        Choice("view", ("point", "lam", "budget"), folded=True),
        Choice("start", tuple(STARTS), when={"view": ["lam", "budget"]}),
        Choice("strength", (0.25, 0.5, 1, 1.5), when={"view": ["point"]}, folded=True),
        Choice("correlation", (-0.5, 0, 0.5, 0.8), folded=True),
    ),
    scenes={
        "corner": {"b1": 2.75, "b2": -1},
        "edge": {"b1": 2.25, "b2": 2},
        "ridge": {"penalty": "ridge", "b1": 2.75, "b2": -1.75},
        "elastic_net": {"penalty": "elastic_net", "b1": 2.75, "b2": -1},
        "same_point": {"view": "lam", "lam": 1},
        "same_ridge": {"view": "lam", "penalty": "ridge", "lam": 0.5},
        "budget": {"view": "budget"},
    },
    story={
        "map": Step({"view": "budget"}, [0], numbers=["least_squares"]),
        "budget": Step({"view": "budget"}, [1], ["budget"], PLAIN),
        "corner": Step({"view": "budget", "budget": 1.25}, [1], ["budget"], PLAIN),
        "disc": Step(
            {"view": "budget", "penalty": "ridge", "budget": 1.25}, [1], ["budget"], PLAIN
        ),
        "price": Step({"view": "lam"}, [0], ["lam"], [*SYMBOLS, "numbers.budget"]),
        "bands": Step({}, [1], ["b1", "b2"], SYMBOLS),
        "lines": Step({"penalty": "ridge"}, [1], ["b1", "b2"], SYMBOLS),
    },
    prediction="edge",
    stage=stage,
    snippet=snippet,
    sources=(rc.soft_threshold, rc.ElasticNet),
    questions=QUESTIONS,
    facts=facts,
)
