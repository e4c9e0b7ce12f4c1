"""Ridge, lasso and their relatives, written to be read. Every fit carries a certificate.

One objective throughout: mean loss + λ × penalty(b), with the intercept not penalised.
"""

from regcore.certificates import Certificate, ConvergenceWarning
from regcore.conventions import CONVENTIONS, Strength, convert
from regcore.diagnostics import Diagnosis, diagnose, lam_max
from regcore.fitting import fit, path
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import ElasticNet, Lasso, Ridge, soft_threshold
from regcore.results import Fit, Path
from regcore.selection.cross_validation import CrossValidation, cross_validate
from regcore.selection.folds import k_folds, time_folds
from regcore.selection.one_se import mean_and_se, one_se_rule
from regcore.shrinkage import Shrinkage, svd_shrinkage
from regcore.solvers.coordinate_descent import CoordinateStep, coordinate_descent

__all__ = [
    "CONVENTIONS",
    "Certificate",
    "ConvergenceWarning",
    "CoordinateStep",
    "CrossValidation",
    "Diagnosis",
    "ElasticNet",
    "Fit",
    "Lasso",
    "Path",
    "Penalty",
    "Ridge",
    "Shrinkage",
    "Strength",
    "convert",
    "coordinate_descent",
    "cross_validate",
    "diagnose",
    "fit",
    "k_folds",
    "lam_max",
    "mean_and_se",
    "one_se_rule",
    "path",
    "soft_threshold",
    "svd_shrinkage",
    "time_folds",
]
