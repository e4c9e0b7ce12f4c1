"""Code that prints the numbers on screen."""

from collections.abc import Mapping

from lessons.group_lasso import experiment as ex


def snippet(settings: ex.Settings, sliders: Mapping[str, float]) -> str:
    if settings.view == "weights":
        return _race(settings.seed, sliders["power"])
    if settings.view == "pair":
        return _pair(sliders["lam"])
    if settings.view == "wrong":
        return _groupings(settings.seed, sliders["lam"])
    rival = "Lasso" if settings.view == "teams" else "Ridge"
    return f"""\
import numpy as np
import regcore as rc
from regcore.data import standardized

rng, n, levels = np.random.default_rng({settings.seed}), {ex.ROWS}, {ex.LEVELS}
sector, region = (np.eye(levels)[rng.permutation(n) % levels] for _ in range(2))
value, momentum, quality = rng.uniform(-1, 1, (3, n, 1))
blocks = [sector, value ** [1, 2, 3], momentum, region, quality ** [1, 2, 3]]
X = standardized(np.hstack(blocks))
y = X @ {list(ex.TRUTH)} + rng.normal(size=n)
groups = np.repeat(range(len(blocks)), [block.shape[1] for block in blocks])

for penalty in (rc.GroupLasso(groups), rc.{rival}()):
    beta = rc.fit(X, y, penalty, lam={sliders["lam"]:g}).coef
    print("non-zero in each group:", np.bincount(groups, beta != 0).astype(int))
    print(f"length of beta: {{np.linalg.norm(beta):.2f}}")
"""


def _pair(lam: float) -> str:
    return f"""\
import numpy as np
import regcore as rc

X = np.sqrt(2) * np.eye(2)  # orthonormal columns: X.T @ X / n is the identity
y = X @ {list(ex.PAIR)}

for penalty in (rc.GroupLasso([0, 0], weights=[1]), rc.Lasso()):
    first, second = rc.fit(X, y, penalty, lam={lam:g}, intercept=False).coef
    print(f"{{first:.2f}}, {{second:.2f}}")
"""


def _race(seed: int, power: float) -> str:
    return f"""\
import numpy as np

rng, samples, n = np.random.default_rng({seed}), {ex.RACES}, {ex.RACE_ROWS}
sizes = np.array({ex.RACE_SIZES})
X, y = rng.normal(size=(samples, n, sizes.sum())), rng.normal(size=(samples, n))
c = np.einsum("sij,si->sj", X, y - y.mean(axis=1, keepdims=True)) / n

pull = np.sqrt(np.add.reduceat(c**2, sizes.cumsum() - sizes, axis=1))
first = (pull / sizes**{power:g}).argmax(axis=1)
for g, size in enumerate(sizes):
    print(f"the group of {{size}} enters first in {{np.mean(first == g):.1%}}")
"""


def _groupings(seed: int, lam: float) -> str:
    return f"""\
import numpy as np
import regcore as rc
from regcore.data import linear_sample

truth = {list(ex.SQUARE_TRUTH[: ex.SIDE])} + [0] * {ex.SIDE**2 - ex.SIDE}
sample = linear_sample({ex.SQUARE_ROWS}, truth, seed={seed})
right, wrong = np.divmod(np.arange(len(truth)), {ex.SIDE})

for penalty in (rc.GroupLasso(right), rc.GroupLasso(wrong), rc.Lasso()):
    fit = rc.fit(sample.X, sample.y, penalty, lam={lam:g})
    # Exact, since the columns and the noise are independent N(0, 1).
    print(f"test error: {{1 + fit.intercept**2 + np.sum((fit.coef - truth) ** 2):.2f}}")
"""
