"""Why did my factor loadings flip?"""

import regcore as rc
from lessons.kit import Choice, Lesson, Redraw, Step
from lessons.why_regularize.experiment import Settings
from lessons.why_regularize.facts import facts
from lessons.why_regularize.figures import stage
from lessons.why_regularize.questions import ON_THE_PAGE, QUESTIONS
from lessons.why_regularize.snippet import snippet
from regcore.solvers.textbook.ridge import ridge

FUND = {"view": ["window", "redraws", "fund"]}

LESSON = Lesson(
    folder="why_regularize",
    defaults=Settings(),
    controls=(
        Choice("view", ("window", "redraws", "causes", "wide", "fund"), folded=True),
        Choice("correlation", (0, 0.72, 0.95, 0.997), when=FUND),
        Redraw("seed", when={"view": ["window", "redraws", "wide", "fund"]}, folded=True),
    ),
    scenes={
        "flip": {},
        "redraws": {"view": "redraws"},
        "too_much": {"view": "redraws", "lam": "max"},
        "moderate": {"view": "causes", "r": 0.72},
        "twins": {"view": "causes", "r": 0.997},
        "wide": {"view": "wide"},
        "copies": {"correlation": 0.997},
        "objective": {"view": "fund"},
    },
    story={
        "factors": Step({"view": "fund"}, [0], without=["least_squares", "ridge"]),
        "estimates": Step({"view": "fund"}, [0], ["day"], without=["ridge"]),
        "twins": Step({"view": "fund"}, [1], ["correlation"]),
        "see_saw": Step({}, [0], ["correlation"]),
        "ridge": Step({}, [1], ["lam"], ["window.flips"]),
        "bias": Step({"view": "redraws", "lam": 0.04}, [0], ["lam"]),
        "bargain": Step(
            {"view": "redraws", "lam": 0},
            [2],
            ["lam"],
            ["redraws.rows.test", "redraws.rows.training"],
        ),
    },
    prediction="redraws",
    stage=stage,
    snippet=snippet,
    sources=(ridge, rc.bias_variance),
    questions=QUESTIONS,
    on_the_page=ON_THE_PAGE,
    facts=facts,
)
