"""Ridge, lasso and their relatives, written to be read. Every fit carries a certificate.

One objective throughout: mean loss + λ × penalty(b), with the intercept not penalised.
"""

from regcore.certificates import Certificate, ConvergenceWarning
from regcore.conventions import CONVENTIONS, Strength, convert
from regcore.diagnostics import Diagnosis, diagnose, lam_max
from regcore.fitting import fit, path
from regcore.knots import Event, Knots, lasso_knots
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import ElasticNet, Lasso, Ridge, soft_threshold
from regcore.posterior import Posterior, prior_lam, slope_posterior
from regcore.redraws import BiasVariance, bias_variance
from regcore.results import Fit, Path
from regcore.selection.criteria import Criteria, information_criteria
from regcore.selection.cross_validation import CrossValidation, cross_validate
from regcore.selection.folds import k_folds, time_folds
from regcore.selection.leave_one_out import LeaveOneOut, leave_one_out
from regcore.selection.one_se import mean_and_se, one_se_rule
from regcore.selection.stability import Stability, stability_selection
from regcore.shrinkage import Shrinkage, svd_shrinkage
from regcore.solvers.coordinate_descent import CoordinateStep, coordinate_descent

__all__ = [
    "CONVENTIONS",
    "BiasVariance",
    "Certificate",
    "ConvergenceWarning",
    "CoordinateStep",
    "Criteria",
    "CrossValidation",
    "Diagnosis",
    "ElasticNet",
    "Event",
    "Fit",
    "Knots",
    "Lasso",
    "LeaveOneOut",
    "Path",
    "Penalty",
    "Posterior",
    "Ridge",
    "Shrinkage",
    "Stability",
    "Strength",
    "bias_variance",
    "convert",
    "coordinate_descent",
    "cross_validate",
    "diagnose",
    "fit",
    "information_criteria",
    "k_folds",
    "lam_max",
    "lasso_knots",
    "leave_one_out",
    "mean_and_se",
    "one_se_rule",
    "path",
    "prior_lam",
    "slope_posterior",
    "soft_threshold",
    "stability_selection",
    "svd_shrinkage",
    "time_folds",
]
