"""Can I trust what the lasso selected?"""

import regcore as rc
from lessons.correlated_factors.experiment import NOISE_LAM, Settings, facts
from lessons.correlated_factors.figures import VIEWS, stage
from lessons.correlated_factors.questions import QUESTIONS
from lessons.correlated_factors.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw, Step

LESSON = Lesson(
    folder="correlated_factors",
    defaults=Settings(),
    controls=(
        Choice("view", tuple(VIEWS), folded=True),
        Choice(
            "change",
            ("none", "duplicate", "constant", "rescaled", "wide"),
            when={"view": ["paths"]},
        ),
        Choice(
            "correlation",
            (0, 0.5, 0.95, 0.99),
            when={"view": ["paths", "redraws", "resamples"]},
            folded=True,
        ),
        Redraw("seed", when={"view": ["paths", "resamples"]}, folded=True),
    ),
    scenes={
        "duplicate": {"share": 0.65},
        "rescaled": {"change": "rescaled"},
        "wide": {"change": "wide", "lam": 0.013},
        "returns": {"view": "diabetes"},
        "pair": {"view": "redraws", "correlation": 0.95},
        "stability": {"view": "resamples", "correlation": 0.99},
        "noise": {"view": "noise", "lam": NOISE_LAM},
    },
    story={
        "list": Step({"change": "none"}, [0], ["lam"]),
        "copy": Step(
            {"share": 0.35}, [0], ["share"], ["factors.value", "columns.copy", "paths.error"]
        ),
        "net": Step({"share": 0.35}, [1], ["lam"], ["factors.value", "columns.copy"]),
        "pair": Step(
            {"view": "redraws", "correlation": 0},
            [0],
            ["correlation"],
            ["redraws.keeps_both", "redraws.keeps_one"],
        ),
        "votes": Step({"view": "resamples", "correlation": 0.99}, [1], ["seed"]),
        "noise": Step({"view": "noise", "lam": NOISE_LAM}, [0, 1]),
    },
    prediction="noise",
    stage=stage,
    snippet=snippet,
    sources=(rc.lasso_knots, rc.stability_selection),
    questions=QUESTIONS,
    facts=facts,
)
