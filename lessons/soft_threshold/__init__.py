"""Where do the exact zeros come from?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Step
from lessons.soft_threshold.experiment import PRICE, STRONG, WEAK, Settings, facts
from lessons.soft_threshold.figures import stage
from lessons.soft_threshold.questions import QUESTIONS
from lessons.soft_threshold.snippet import snippet

ALONE = {"compare": "least_squares", "lam": PRICE}
BOTH = ("numbers.least_squares", "numbers.lasso")

LESSON = Lesson(
    folder="soft_threshold",
    defaults=Settings(),
    controls=(
        Choice("view", ("one", "two")),
        Choice("s", (0.5, 1, 2), when={"view": ["one"]}, folded=True),
        Choice(
            "compare",
            ("all", "least_squares", "ridge", "elastic_net"),
            when={"view": ["one"]},
            folded=True,
        ),
    ),
    scenes={
        "exact_zero": {"c": 0.8, "lam": 1.2},
        "edge": {"c": 1.2, "lam": 1.2},
        "above": {"c": 1.8, "lam": 1.2},
        "below": {"c": -1.8, "lam": 1.2},
        "larger_column": {"s": 2, "c": 1.8, "lam": 1.2},
        "orthogonal": {"view": "two", "r": 0, "lam": 0.4},
        "correlated": {"view": "two", "r": 0.8, "lam": 0.4},
        "elastic_net": {"compare": "elastic_net", "c": 1.4, "lam": 1.2},
    },
    story={
        "zero": Step(ALONE | {"c": WEAK}, [2], ["c"], BOTH, without=["rules.zone"]),
        "corner": Step({"c": PRICE, "lam": 0.5}, [0], ["lam"], BOTH),
        "gain": Step({"c": WEAK, "lam": PRICE}, [0], ["c"], BOTH),
        "slope": Step(
            {"c": WEAK, "lam": PRICE},
            [1],
            ["c", "lam"],
            ["numbers.left", "numbers.right", "numbers.lasso"],
        ),
        "ridge": Step(
            {"compare": "ridge", "c": WEAK, "lam": 0.5},
            [2],
            ["c", "lam"],
            ["numbers.ridge", "numbers.lasso"],
        ),
        "rule": Step(ALONE | {"c": STRONG}, [2], ["c", "lam"], BOTH),
    },
    prediction="correlated",
    stage=stage,
    snippet=snippet,
    sources=(rc.soft_threshold, rc.ElasticNet.prox),
    questions=QUESTIONS,
    facts=facts,
)
