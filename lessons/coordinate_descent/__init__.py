"""How is the lasso solved?"""

import regcore as rc
from lessons.coordinate_descent.experiment import CRAWL_AT, EARLY, TWINS, Settings, facts
from lessons.coordinate_descent.figures import stage
from lessons.coordinate_descent.questions import QUESTIONS
from lessons.coordinate_descent.snippet import snippet
from lessons.coordinate_descent.solvers import BUGS
from lessons.kit import Choice, Lesson, Step, Toggle
from regcore.certificates import relative_gaps

EIGHT = {"columns": 8, "correlation": 0.5}

LESSON = Lesson(
    folder="coordinate_descent",
    defaults=Settings(),
    controls=(
        Choice("correlation", (0, 0.5, 0.8, 0.95, 0.999)),
        Choice("solver", ("cyclic", "active", "subgradient", *BUGS)),
        Choice("columns", (2, 8), folded=True),
        Choice("lam", (0.05, 0.2, 0.45), folded=True),  # at 0.5 some |c| equal λ exactly
        Choice("a", (1, 0.5), folded=True),
        Choice("s", (0.5, 1, 1.5), folded=True),
        Toggle("warm", folded=True),
        Choice("progress", ("all", "gap", "floor"), folded=True),
    ),
    scenes={
        "zigzag": {"update": 8},
        "one_sweep": {"correlation": 0, "update": 2},
        "crawl": {"correlation": 0.999, "update": 40},
        "eight": EIGHT | {"update": 22},
        "subgradient": EIGHT | {"solver": "subgradient", "update": "max"},
        "no_divide": {"solver": "no_divide", "update": 22},
        "half_scaled": {"solver": "half_scaled", "correlation": 0.5, "update": 100},
        "no_return": EIGHT | {"solver": "no_return", "update": 100},
        "hand_over": {"correlation": 0.5, "s": 1, "update": 3},
    },
    story={
        "search": Step({"update": 4}, [0], ["update"]),
        "update": Step({"s": 1, "update": 1}, [0], ["update"], ["objective"], caption=True),
        "correlation": Step({"correlation": 0.5, "update": 8}, [0], ["update", "correlation"]),
        "zeros": Step(EIGHT | {"update": 8}, [0], ["update"], ["numbers.zeros"]),
        "crawl": Step({"correlation": TWINS, "update": CRAWL_AT}, [0], ["update"], ["change"]),
        "floor": Step(
            {"progress": "floor", "correlation": 0.5, "update": 3},
            [1],
            ["update"],
            ["objective", "floor.name", "duality_gap"],
        ),
        "done": Step(
            {"progress": "gap", "update": EARLY},
            [1],
            ["update"],
            ["duality_gap", "numbers.certified"],
        ),
    },
    prediction="crawl",
    stage=stage,
    snippet=snippet,
    sources=(rc.coordinate_descent, rc.soft_threshold, relative_gaps),
    questions=QUESTIONS,
    facts=facts,
)
