"""What if neighbours should agree?"""

import regcore as rc
from lessons.fused_lasso.experiment import KNOWN_LAM, Settings, facts
from lessons.fused_lasso.figures import stage
from lessons.fused_lasso.questions import QUESTIONS
from lessons.fused_lasso.snippet import snippet
from lessons.kit import Choice, Lesson, Redraw, Toggle
from regcore.penalties.total_variation import total_variation_prox

SIMULATED = {"view": ["known", "validated"]}

LESSON = Lesson(
    folder="fused_lasso",
    defaults=Settings(),
    controls=(
        Choice("view", ("known", "validated", "nile"), folded=True),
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
    },
    prediction="flat",
    stage=stage,
    snippet=snippet,
    sources=(rc.FusedLasso.prox, total_variation_prox),
    questions=QUESTIONS,
    facts=facts,
)
