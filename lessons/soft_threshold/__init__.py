"""Where do the exact zeros come from?"""

import regcore as rc
from lessons.kit import Choice, Lesson
from lessons.soft_threshold.experiment import Settings, facts
from lessons.soft_threshold.figures import stage
from lessons.soft_threshold.questions import QUESTIONS
from lessons.soft_threshold.snippet import snippet

LESSON = Lesson(
    folder="soft_threshold",
    defaults=Settings(),
    controls=(
        Choice("view", ("one", "two")),
        Choice("s", (0.5, 1, 2), when={"view": ["one"]}, folded=True),
    ),
    scenes={
        "exact_zero": {"c": 0.8, "lam": 1.2},
        "edge": {"c": 1.2, "lam": 1.2},
        "above": {"c": 1.8, "lam": 1.2},
        "below": {"c": -1.8, "lam": 1.2},
        "larger_column": {"s": 2, "c": 1.8, "lam": 1.2},
        "orthogonal": {"view": "two", "r": 0, "lam": 0.4},
        "correlated": {"view": "two", "r": 0.8, "lam": 0.4},
    },
    prediction="correlated",
    stage=stage,
    snippet=snippet,
    sources=(rc.soft_threshold, rc.ElasticNet.prox),
    questions=QUESTIONS,
    facts=facts,
)
