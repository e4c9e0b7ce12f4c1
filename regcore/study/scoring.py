"""Score the sealed rows: at the chosen λ alone, beside two baselines."""

from dataclasses import dataclass

import numpy as np

from regcore.arrays import Array, Brief, Indices
from regcore.certificates import ConvergenceWarning
from regcore.fitting import fit
from regcore.penalties.elastic_net import Ridge
from regcore.results import Fit
from regcore.special import sigmoid
from regcore.study.design import Design
from regcore.study.plan import refusal
from regcore.study.validation import Study, keywords_of

RULES = ("min", "1se")
FEWEST_UNITS = 4


@dataclass(frozen=True, eq=False)
class Outcome(Brief):
    """The dictionaries have the keys "chosen", "unpenalised" and "mean"."""

    fit: Fit
    predictions: dict[str, Array]  # under logistic loss, the probability of the second class
    errors: dict[str, float]  # MSE or log-loss
    no_baseline: str | None  # why "unpenalised" is absent: "separable" or "uncertified"
    gain_se: float  # of the chosen fit's gain over the mean; NaN if too few rows are independent

    def gain(self, model: str = "chosen") -> float:
        """The share of the mean's error that a model removes."""
        return 1 - self.errors[model] / self.errors["mean"] if self.errors["mean"] else np.nan


def open_sealed(study: Study, rule: str = "min") -> Outcome:
    design, chosen = study.design, study.path[study.position(rule)]
    X, y, logistic = design.sealed.X, design.sealed.y, design.plan.loss == "logistic"
    if design.sealed.ties.classes is not None and np.ptp(y) == 0:
        raise refusal("one_class_sealed", rows=len(y))
    scores, baseline = {"chosen": chosen.scores(X)}, _unpenalised(design)
    if isinstance(baseline, Fit):
        scores["unpenalised"] = baseline.scores(X)
    mean = design.open.y.mean()
    scores["mean"] = np.full(len(y), np.log(mean / (1 - mean)) if logistic else mean)
    losses = {
        name: np.logaddexp(0, (1 - 2 * y) * each) if logistic else (each - y) ** 2
        for name, each in scores.items()
    }
    return Outcome(
        chosen,
        {name: sigmoid(each) if logistic else each for name, each in scores.items()},
        {name: float(each.mean()) for name, each in losses.items()},
        None if isinstance(baseline, Fit) else baseline,
        _ratio_se(losses["chosen"], losses["mean"], design.sealed.ties.units()),
    )


def _ratio_se(top: Array, bottom: Array, units: Indices) -> float:
    """The standard error of Σtop/Σbottom, counting each unit, not each row, as one observation."""
    top, bottom = (np.bincount(units, each).astype(float) for each in (top, bottom))
    if len(top) < FEWEST_UNITS or not bottom.any():
        return np.nan
    shares = (top - bottom * (top.sum() / bottom.sum())) / bottom.mean()
    return float(shares.std(ddof=1) / np.sqrt(len(top)))


def _unpenalised(design: Design) -> Fit | str:
    try:
        result = fit(design.open.X, design.open.y, Ridge(), 0, impute=True, **keywords_of(design))
    except ConvergenceWarning:  # where warnings are raised
        return "uncertified"
    except ValueError as error:
        if "separable" not in str(error):
            raise
        return "separable"
    return result if result.converged else "uncertified"
