"""One setting in every library's terms, and the call that fits it there."""

import math

import regcore as rc
from regcore.theory.conventions import Strength

IN_R = ("glmnet.gaussian", "glmnet.binomial", "MASS.lm.ridge")
LOG_LOSS = ("sklearn.LogisticRegression", "glmnet.binomial")

# Default tolerances stop early enough to change the leading digits on correlated columns.
CALLS = {
    "course": """\
import regcore as rc

fit = rc.fit(X, y, rc.ElasticNet(l1_ratio={mix}), lam={value})""",
    "sse": """\
import regcore as rc

ours = rc.convert({value}, {mix}, source="sse", n=len(y))
fit = rc.fit(X, y, rc.ElasticNet(l1_ratio=ours.l1_ratio), lam=ours.value)""",
    "sklearn.Ridge": """\
from sklearn.linear_model import Ridge

fit = Ridge(alpha={value}).fit(X, y)""",
    "sklearn.Lasso": """\
from sklearn.linear_model import Lasso

fit = Lasso(alpha={value}, tol=1e-10, max_iter=100_000).fit(X, y)""",
    "sklearn.ElasticNet": """\
from sklearn.linear_model import ElasticNet

fit = ElasticNet(alpha={value}, l1_ratio={mix}, tol=1e-10, max_iter=100_000).fit(X, y)""",
    "sklearn.LogisticRegression": """\
from sklearn.linear_model import LogisticRegression

fit = LogisticRegression(
    C={value}, l1_ratio={mix}, solver="saga", tol=1e-10, max_iter=100_000
).fit(X, y)""",
    "glmnet.gaussian": """\
fit <- glmnet::glmnet(X, y, lambda = {value}, alpha = {mix},
                      standardize = FALSE, thresh = 1e-20, maxit = 1e7)""",
    "glmnet.binomial": """\
fit <- glmnet::glmnet(X, y, family = "binomial", lambda = {value}, alpha = {mix},
                      standardize = FALSE, thresh = 1e-20, maxit = 1e7)""",
    "MASS.lm.ridge": "fit <- MASS::lm.ridge(y ~ X, lambda = {value})",
    "statsmodels": """\
import statsmodels.api as sm

alpha = np.array([0] + [{value}] * X.shape[1])
model = sm.OLS(y, sm.add_constant(X, has_constant="add"))
fit = model.fit_regularized(alpha=alpha, L1_wt={mix}, maxiter=10_000)""",
}


def everywhere(
    source: str, value: float, mix: float, n: int, y_sd: float
) -> dict[str, Strength | None]:
    """The same setting in each convention, or None where a library cannot fit this mix."""
    return {
        name: rc.convert(value, mix, source=source, target=name, n=n, y_sd=y_sd)
        if convention.only_ratio in (None, mix)
        else None
        for name, convention in rc.CONVENTIONS.items()
    }


def argument_names(name: str) -> tuple[str, str]:
    """What a convention calls its strength and, if it takes one, its L1 share."""
    convention = rc.CONVENTIONS[name]
    return ("L", "m") if name == "sse" else (convention.value_name, convention.ratio_name or "")


def arguments(name: str, setting: Strength) -> str:
    named = zip(argument_names(name), (setting.value, setting.l1_ratio), strict=True)
    return ", ".join(f"{key}={_literal(number, 6)}" for key, number in named if key)


def call(name: str, setting: Strength) -> str:
    return CALLS[name].format(value=_literal(setting.value), mix=_literal(setting.l1_ratio))


def _literal(number: float, digits: int = 10) -> str:
    # Only scikit-learn's C is ever infinite, so Python's spelling is enough.
    return 'float("inf")' if math.isinf(number) else f"{number:.{digits}g}"
