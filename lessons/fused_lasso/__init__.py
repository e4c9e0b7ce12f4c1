"""What if neighbours should agree?"""

import regcore as rc
from lessons.fused_lasso.experiment import KNOWN_LAM, Settings, facts
from lessons.fused_lasso.figures import VIEWS, stage
from lessons.fused_lasso.questions import QUESTIONS
from lessons.fused_lasso.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw, Step, Toggle
from regcore.penalties.total_variation import total_variation_prox

SIMULATED = {"view": ["known", "validated"]}

LESSON = Lesson(
    folder="fused_lasso",
    defaults=Settings(),
    controls=(
        Choice("view", tuple(VIEWS), folded=True),
        Toggle("shuffled", when=SIMULATED),
        Redraw("seed", when=SIMULATED, folded=True),
    ),
    scenes={
        "real_order": {"lam1": 0.2, "lam2": 0.8},
        "shuffled": {"shuffled": True, "lam1": 0.2, "lam2": 0.8},
        "flat": {"lam1": 0, "lam2": "max"},
        "zero": {"lam1": "max", "lam2": 0.8},
        "validated": {"view": "validated"},
        "nile": {"view": "nile", "lam2": KNOWN_LAM},
        "squared": {"view": "squared", "lam2": 0.2},
        "units": {"view": "units", "lam2": 2},
        "order": {"view": "order", "lam2": 0.5},
    },
    story={
        "order": Step({"lam1": 0, "lam2": 0.8}, [0], without=["fused"]),
        "fusion": Step({"lam1": 0, "lam2": 0.8}, [0], ["lam2"], ["numbers.jumps", "numbers.error"]),
        "zeros": Step({"lam1": 0.2, "lam2": 0.8}, [0], ["lam1"], ["non_zero", "numbers.error"]),
        "bet": Step(
            {"shuffled": True, "lam1": 0.2, "lam2": 0.8}, [0], ["shuffled"], ["numbers.error"]
        ),
        "choose": Step({"view": "validated"}, [1], ["lam1", "lam2"], ["numbers.mse"]),
        "nile": Step({"view": "nile", "lam2": KNOWN_LAM}, [0], ["lam2"], ["numbers.breaks"]),
    },
    prediction="flat",
    stage=stage,
    snippet=snippet,
    sources=(rc.FusedLasso.prox, total_variation_prox),
    questions=QUESTIONS,
    facts=facts,
)
