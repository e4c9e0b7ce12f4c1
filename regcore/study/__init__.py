"""From a table to an honestly chosen model. Unlike `regcore` itself, this loads pandas."""

from regcore.study.collinearity import Collinearity, collinearity
from regcore.study.defaults import suggest
from regcore.study.design import Design, design_of
from regcore.study.exports import coefficients, predictions, spreadsheet
from regcore.study.plan import PENALTIES, Plan, StudyError, bundled_frame
from regcore.study.scoring import RULES, Outcome, open_sealed
from regcore.study.validation import Study, selection_frequencies, validate

__all__ = [
    "PENALTIES",
    "RULES",
    "Collinearity",
    "Design",
    "Outcome",
    "Plan",
    "Study",
    "StudyError",
    "bundled_frame",
    "coefficients",
    "collinearity",
    "design_of",
    "open_sealed",
    "predictions",
    "selection_frequencies",
    "spreadsheet",
    "suggest",
    "validate",
]
