"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.priors.experiment import NOISE, TRUTH, Settings


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    gaussian = settings.prior == "gaussian"
    power, penalty = ("**2", "Ridge") if gaussian else ("", "Lasso")
    return f"""\
import regcore as rc
from regcore import data

n, sigma, tau = {settings.n}, {NOISE}, {sliders["scale"]:g}
sample = data.linear_sample(n, [{TRUTH}], noise=sigma, seed={settings.seed})
X, y = data.standardized(sample.X), sample.y

# By Bayes' rule, with no penalty in sight.
estimate = X[:, 0] @ y / n
posterior = rc.slope_posterior(estimate, sigma / n**0.5, "{settings.prior}", tau)
print(f"mode {{posterior.mode:.3f}}, mean {{posterior.mean:.3f}}")

# By a penalised fit, with no prior in sight.
lam = sigma**2 / (n * tau{power})
fit = rc.fit(X, y, rc.{penalty}(), lam)
print(f"lam {{lam:.4g}}, coefficient {{fit.coef[0]:.3f}}")
"""
