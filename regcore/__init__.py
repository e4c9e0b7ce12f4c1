"""Ridge, lasso and their relatives, written to be read. Every fit carries a certificate.

One objective throughout: mean loss + λ × penalty(b), with the intercept not penalised.
"""

from regcore.certificates import Certificate, ConvergenceWarning
from regcore.fitting import fit, path, path_from_moments
from regcore.penalties.base import Penalty
from regcore.penalties.elastic_net import ElasticNet, Lasso, Ridge, soft_threshold
from regcore.penalties.fused import FusedLasso
from regcore.penalties.group import GroupLasso
from regcore.penalties.non_negative import NonNegativeLasso
from regcore.prepare.moments import block_moments
from regcore.results import Fit, Path
from regcore.selection.criteria import Criteria, information_criteria
from regcore.selection.cross_validation import CrossValidation, cross_validate
from regcore.selection.folds import k_folds, time_folds
from regcore.selection.leave_one_out import LeaveOneOut, leave_one_out
from regcore.selection.one_se import mean_and_se, one_se_rule
from regcore.selection.stability import Stability, stability_selection
from regcore.solvers.textbook.admm import AdmmStep, admm
from regcore.solvers.textbook.coordinate_descent import CoordinateStep, coordinate_descent
from regcore.solvers.textbook.proximal_gradient import (
    ProximalStep,
    lipschitz,
    online_proximal,
    proximal_gradient,
)
from regcore.theory.bias_variance import BiasVariance, bias_variance
from regcore.theory.conventions import CONVENTIONS, Strength, convert
from regcore.theory.diagnostics import Diagnosis, diagnose, lam_max
from regcore.theory.knots import Event, Knots, lasso_knots
from regcore.theory.posterior import Posterior, prior_lam, slope_posterior
from regcore.theory.shrinkage import Shrinkage, svd_shrinkage

__all__ = [
    "CONVENTIONS",
    "AdmmStep",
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
    "FusedLasso",
    "GroupLasso",
    "Knots",
    "Lasso",
    "LeaveOneOut",
    "NonNegativeLasso",
    "Path",
    "Penalty",
    "Posterior",
    "ProximalStep",
    "Ridge",
    "Shrinkage",
    "Stability",
    "Strength",
    "admm",
    "bias_variance",
    "block_moments",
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
    "lipschitz",
    "mean_and_se",
    "one_se_rule",
    "online_proximal",
    "path",
    "path_from_moments",
    "prior_lam",
    "proximal_gradient",
    "slope_posterior",
    "soft_threshold",
    "stability_selection",
    "svd_shrinkage",
    "time_folds",
]
