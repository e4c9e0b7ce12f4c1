"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.fused_lasso.experiment import FOLDS, LENGTHS, LEVELS, NOISE, ROWS, Settings

IMPORTS = "import numpy as np\nimport regcore as rc\nfrom regcore import data\n"


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    if settings.view == "nile":
        return f"""{IMPORTS}
y, lam = data.load("nile").y, {sliders["lam2"]:g}
beta = rc.FusedLasso().prox(y, len(y) * lam)  # the fit for X = I, with no intercept

print(f"breaks: {{np.count_nonzero(np.diff(beta))}}")
print(f"first level: {{beta[0]:.4f}}, last level: {{beta[-1]:.4f}}")
"""
    shuffle = f"""\
order = np.random.default_rng({settings.seed}).permutation(len(truth))
X, truth = X[:, order], truth[order]
"""
    validate = f"""\
cv = rc.cross_validate(X, y, penalty, rc.k_folds(len(y), {FOLDS}), lams=[lam])
print(f"validation MSE: {{cv.mean[0]:.2f}}")
"""
    return f"""{IMPORTS}
truth = np.repeat({LEVELS}, {LENGTHS})
sample = data.linear_sample({ROWS}, truth, noise={NOISE}, seed={settings.seed})
X, y = sample.X, sample.y
{shuffle if settings.shuffled else ""}
sparsity, fusion = {sliders["lam1"]:g}, {sliders["lam2"]:g}
lam = sparsity + fusion
penalty = rc.FusedLasso(l1_ratio=sparsity / lam if lam else 1)
beta = rc.fit(X, y, penalty, lam).coef

print(f"non-zero: {{np.count_nonzero(beta)}}, jumps: {{np.count_nonzero(np.diff(beta))}}")
print(f"error: {{np.sum((beta - truth) ** 2):.2f}}")
{validate if settings.view == "validated" else ""}"""
