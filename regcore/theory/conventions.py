"""Convert (λ, a) between the course's objective and what other libraries minimise.

The course: SSE/(2n) + λ·[a‖b‖₁ + (1 − a)‖b‖²/2], or mean log-loss in place of SSE/(2n).
Think of it as two strengths, l1 = λa on ‖b‖₁ and l2 = λ(1 − a) on ‖b‖²/2. Each library
multiplies these two by its own factors, then reports their sum and the share of l1.
"""

from collections.abc import Callable
from dataclasses import dataclass

from regcore.prepare.checking import as_count, as_number, as_positive


@dataclass(frozen=True)
class Strength:
    """A penalty's strength and its L1 share, in some library's own terms."""

    value: float
    l1_ratio: float


@dataclass(frozen=True)
class Convention:
    value_name: str
    ratio_name: str | None  # None where the call takes no mix
    factors: Callable[[int, float], tuple[float, float]]  # (n, sd of y) → factors on l1 and l2
    only_ratio: float | None = None
    inverted: bool = False


CONVENTIONS = {
    "course": Convention("lam", "l1_ratio", lambda n, sd: (1, 1)),
    # SSE + λ·[a‖b‖₁ + (1 − a)‖b‖²]
    "sse": Convention("lam", "l1_ratio", lambda n, sd: (2 * n, n)),
    "sklearn.Ridge": Convention("alpha", None, lambda n, sd: (n, n), only_ratio=0),
    "sklearn.Lasso": Convention("alpha", None, lambda n, sd: (1, 1), only_ratio=1),
    "sklearn.ElasticNet": Convention("alpha", "l1_ratio", lambda n, sd: (1, 1)),
    "sklearn.LogisticRegression": Convention("C", "l1_ratio", lambda n, sd: (n, n), inverted=True),
    # glmnet divides y by its standard deviation, which weakens the ridge part alone.
    "glmnet.gaussian": Convention("lambda", "alpha", lambda n, sd: (1, sd)),
    "glmnet.binomial": Convention("lambda", "alpha", lambda n, sd: (1, 1)),
    "MASS.lm.ridge": Convention("lambda", None, lambda n, sd: (n, n), only_ratio=0),
    "statsmodels": Convention("alpha", "L1_wt", lambda n, sd: (1, 1)),
}


def convert(
    value: float,
    l1_ratio: float | None = None,
    *,
    source: str = "course",
    target: str = "course",
    n: int,
    y_sd: float | None = None,
) -> Strength:
    """The setting in `target` that gives the same fit as this setting in `source`.

    `n` counts the rows fitted. `y_sd`, the 1/n standard deviation of y, is needed for
    "glmnet.gaussian". `l1_ratio` may be left out if either side allows only one.
    """
    start, end = _convention(source, "source"), _convention(target, "target")
    if l1_ratio is None:
        l1_ratio = end.only_ratio if start.only_ratio is None else start.only_ratio
    share, rows = as_number(l1_ratio, "l1_ratio", 0, 1), as_count(n, "n")
    for name, convention in ((source, start), (target, end)):
        if convention.only_ratio not in (None, share):
            raise ValueError(f"l1_ratio must be {convention.only_ratio} for {name}, got {share:g}")
    sd = as_positive(y_sd, "y_sd") if "glmnet.gaussian" in (source, target) else 1.0
    if start.inverted:  # C = ∞ is how scikit-learn says "no penalty"
        strength = 0.0 if value == float("inf") else 1 / as_positive(value, "value")
    else:
        strength = as_number(value, "value")

    (from_l1, from_l2), (to_l1, to_l2) = start.factors(rows, sd), end.factors(rows, sd)
    l1, l2 = share * to_l1 / from_l1, (1 - share) * to_l2 / from_l2
    total = strength * (l1 + l2)
    if end.inverted:
        total = 1 / total if total else float("inf")
    return Strength(total, l1 / (l1 + l2))


def _convention(name: str, argument: str) -> Convention:
    if name not in CONVENTIONS:
        raise ValueError(f"{argument} must be one of {', '.join(CONVENTIONS)}; got {name!r}")
    return CONVENTIONS[name]
