"""Score the sealed rows: at the chosen λ alone, beside two baselines."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from regcore.arrays import Array
from regcore.certificates import ConvergenceWarning
from regcore.fitting import fit
from regcore.losses.logistic import log_loss
from regcore.penalties.elastic_net import Ridge
from regcore.results import Fit
from regcore.study.design import Design
from regcore.study.validation import Study, keywords_of

RULES = ("min", "1se")


@dataclass(frozen=True, eq=False)
class Outcome:
    """The dictionaries have the keys "chosen", "unpenalised" and "mean"."""

    fit: Fit
    predictions: dict[str, Array]  # under logistic loss, the probability of the second class
    errors: dict[str, float]  # MSE or log-loss
    no_baseline: str | None  # why "unpenalised" is absent: "separable" or "uncertified"


def open_sealed(study: Study, rule: str = "min") -> Outcome:
    design, chosen = study.design, study.path[study.position(rule)]
    X, y, logistic = design.sealed.X, design.sealed.y, design.plan.loss == "logistic"
    scores, baseline = {"chosen": chosen.scores(X)}, _unpenalised(design)
    if isinstance(baseline, Fit):
        scores["unpenalised"] = baseline.scores(X)
    mean = design.open.y.mean()
    scores["mean"] = np.full(len(y), logit(mean) if logistic else mean)
    return Outcome(
        chosen,
        {name: expit(each) if logistic else each for name, each in scores.items()},
        {
            name: float(log_loss(each, y) if logistic else np.mean((each - y) ** 2))
            for name, each in scores.items()
        },
        None if isinstance(baseline, Fit) else baseline,
    )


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
