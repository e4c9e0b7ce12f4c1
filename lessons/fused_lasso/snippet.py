"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.fused_lasso import series
from lessons.fused_lasso.experiment import FOLDS, LENGTHS, LEVELS, NOISE, ROWS, Settings

IMPORTS = "import numpy as np\nimport regcore as rc\nfrom regcore import data\n"
SLIPS = {
    "squared": """
D = np.diff(np.eye(n), axis=0)
for beta in (fuse(y, n * lam2), np.linalg.solve(np.eye(n) + 2 * n * lam2 * D.T @ D, y)):
    print("jumps:", np.count_nonzero(np.diff(beta)))
""",
    "units": f"""
X, stacked = np.tile(np.eye(n), ({series.COPIES}, 1)), np.tile({series.SCALE} * y, {series.COPIES})
new = rc.fit(X, stacked, rc.FusedLasso(), lam2, intercept=False).coef
old = {series.SCALE} * fuse(y, n * {series.FUSION})
print(f"first level: new {{new[0]:.1f}}, old {{old[0]:.1f}}")
""",
    "order": f"""
lam1 = {series.SPARSITY}
right = rc.soft_threshold(fuse(y, n * lam2), n * lam1)
swapped = fuse(rc.soft_threshold(y, n * lam1), n * lam2)
for beta in (right, swapped):
    penalty = lam1 * np.abs(beta).sum() + lam2 * np.abs(np.diff(beta)).sum()
    print(f"objective: {{np.mean((y - beta) ** 2) / 2 + penalty:.2f}}")
""",
}


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    if settings.view in SLIPS:
        return f"""import numpy as np
import regcore as rc

y, lam2 = np.array({series.VALUES}, dtype=float), {sliders["lam2"]:g}
n, fuse = len(y), rc.FusedLasso().prox
{SLIPS[settings.view]}"""
    if settings.view == "nile":
        return f"""{IMPORTS}
y, lam = data.load("nile").y, {sliders["lam2"]:g}
beta = rc.FusedLasso().prox(y, len(y) * lam)  # the fit for X = I, with no intercept

print(f"breaks: {{np.count_nonzero(np.diff(beta))}}")
print(f"first level: {{beta[0]:.1f}}, last level: {{beta[-1]:.1f}}")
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
