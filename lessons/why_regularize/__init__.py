"""Why did my factor loadings flip?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw
from lessons.why_regularize.experiment import Settings, facts
from lessons.why_regularize.figures import stage
from lessons.why_regularize.questions import QUESTIONS
from lessons.why_regularize.snippet import snippet
from regcore.solvers.textbook.ridge import ridge

FUND = {"view": ["window", "redraws"]}

LESSON = Lesson(
    folder="why_regularize",
    defaults=Settings(),
    controls=(
        Choice("view", ("window", "redraws", "causes", "wide"), folded=True),
        Choice("correlation", (0, 0.72, 0.95, 0.997), when=FUND),
        Redraw("seed", when={"view": ["window", "redraws", "wide"]}, folded=True),
    ),
    scenes={
        "flip": {},
        "redraws": {"view": "redraws"},
        "too_much": {"view": "redraws", "lam": "max"},
        "moderate": {"view": "causes", "r": 0.72},
        "twins": {"view": "causes", "r": 0.997},
        "wide": {"view": "wide"},
    },
    prediction="redraws",
    stage=stage,
    snippet=snippet,
    sources=(ridge, rc.bias_variance),
    questions=QUESTIONS,
    facts=facts,
)
