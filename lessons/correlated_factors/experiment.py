"""What the lasso selects: along its path, over new samples, over half-samples and from noise."""

from dataclasses import dataclass
from functools import cache

import numpy as np

import regcore as rc
from lessons.kit.grids import even_grid, log_grid
from regcore.arrays import Array, Mask
from regcore.data import FACTORS, Dataset, linear_sample, load, standardized
from regcore.special import student_cdf

TRUTH = (0.9, 0.6, 0.5)  # value, quality and momentum; every other column is useless
ROWS, WIDE, CANDIDATES = 60, (8, 10), 12
MIX, UNIT = 0.5, 0.1
REDRAWS, HOLD_OUT, STABLE = 100, 1000, 0.8
NOISE_ROWS, NOISE_COLUMNS, NOISE_LAM, LEVEL, BINS = 100, 50, 0.17, 0.05, 20
PENALTIES = {"lasso": rc.Lasso(), "elastic_net": rc.ElasticNet(MIX), "ridge": rc.Ridge()}


@dataclass(frozen=True)
class Settings:
    view: str = "paths"
    change: str = "duplicate"
    correlation: float = 0.5
    seed: int = 0


def draw(seed: int, n: int, p: int, r: float) -> Dataset:
    """Only the first two columns, value and quality, are correlated."""
    rng, truth = np.random.default_rng(seed), np.append(TRUTH, np.zeros(p - len(TRUTH)))
    X = rng.standard_normal((n, p))
    X[:, 1] = r * X[:, 0] + np.sqrt(1 - r**2) * X[:, 1]
    names = (*FACTORS, *["noise"] * (p - len(FACTORS)))
    return Dataset(X, X @ truth + rng.standard_normal(n), names, "y", "Simulated", truth=truth)


@dataclass(frozen=True)
class Trace:
    """A path. Column j is in the model from edges[k] to edges[k + 1] if active[k, j]."""

    coefs: Array  # at the slider's values of λ
    error: Array  # on the training rows
    at: Array  # the λ of each point on the curve
    curve: Array
    edges: Array
    active: Mask


def _error(X: Array, y: Array, coefs: Array) -> Array:
    error: Array = ((y - y.mean() - coefs @ (X - X.mean(axis=0)).T) ** 2).mean(axis=-1)
    return error


def _exact(X: Array, y: Array, lams: Array, knots: rc.Knots, columns: list[int]) -> Trace:
    """The lasso is straight between its knots, so interpolation is exact."""
    at = np.union1d(lams, knots.lams[(knots.lams > lams[0]) & (knots.lams < lams[-1])])
    curve = np.column_stack([np.interp(at, knots.lams[::-1], b[::-1]) for b in knots.coefs.T])
    coefs, active = curve[np.isin(at, lams)], (curve[1:] != 0) | (curve[:-1] != 0)
    error = _error(X, y, coefs)
    return Trace(coefs[:, columns], error, at, curve[:, columns], at, active[:, columns])


def _on_grid(X: Array, y: Array, lams: Array, penalty: rc.Penalty) -> Trace:
    coefs = rc.path(X, y, penalty, lams).coefs
    edges = np.concatenate([lams[:1], np.sqrt(lams[1:] * lams[:-1]), lams[-1:]])
    return Trace(coefs, _error(X, y, coefs), lams, coefs, edges, coefs != 0)


@dataclass(frozen=True)
class Paths:
    X: Array
    y: Array
    names: tuple[str, ...]
    lams: Array
    traces: dict[str, Trace]  # for a duplicate, the lasso's holds the pair's total in both columns
    shares: Array  # of that total, given to the copy
    splits: Array  # a row per share; times the lasso's trace, each is an optimum
    units: Array  # times a coefficient, gives it per standard deviation of its column


def paths(settings: Settings) -> Paths:
    n, p = WIDE if settings.change == "wide" else (ROWS, len(FACTORS))
    sample, lams = draw(settings.seed, n, p, settings.correlation), log_grid(0.01, 10)
    X, y, names = standardized(sample.X), sample.y, sample.names
    if settings.change == "constant":
        X, names = np.column_stack([X, np.ones(n)]), (*names, "constant")
    units, columns = np.ones(len(names)), list(range(len(names)))
    if settings.change == "rescaled":
        units[0] = UNIT
    X = X * units
    shares, splits = np.zeros(1), np.ones((1, len(names)))
    if settings.change == "duplicate":
        columns, names, shares = [*columns, 0], (*names, "copy"), even_grid(0, 1, 0.05)
        splits = np.column_stack([1 - shares, np.ones((len(shares), p - 1)), shares])
    traces = {"lasso": _exact(X, y, lams, rc.lasso_knots(X, y), columns)}
    for name in ("elastic_net", "ridge"):
        traces[name] = _on_grid(X[:, columns], y, lams, PENALTIES[name])
    return Paths(X[:, columns], y, names, lams, traces, shares, splits, units[columns])


@dataclass(frozen=True)
class Return:
    names: tuple[str, ...]
    lams: Array
    trace: Trace
    events: tuple[rc.Event, ...]
    column: int  # the one that leaves
    leaves: float
    returns: float


def diabetes() -> Return:
    data, lams = load("diabetes"), log_grid(0.01, 50)
    X = standardized(data.X)
    knots = rc.lasso_knots(X, data.y)
    (left,) = (event for event in knots.events if not event.enters)
    back = min(event.lam for event in knots.events if event.column == left.column)
    trace = _exact(X, data.y, lams, knots, list(range(X.shape[1])))
    return Return(data.names, lams, trace, knots.events, left.column, left.lam, back)


@dataclass(frozen=True)
class Redrawn:
    """Arrays run over λ, then over samples."""

    lams: Array
    pair: Array  # the coefficients of value and quality
    errors: Array  # on one fixed hold-out set

    def keeps(self, count: int) -> Array:
        share: Array = ((self.pair != 0).sum(axis=2) == count).mean(axis=1)
        return share

    @property
    def spread(self) -> Array:
        """The standard deviations of value's coefficient, and of the pair's sum."""
        return np.array([self.pair[..., 0].std(axis=1), self.pair.sum(axis=2).std(axis=1)])


def redraws(correlation: float) -> dict[str, Redrawn]:
    lams, p = log_grid(0.01, 2, 10), len(FACTORS)
    samples = [draw(seed, ROWS, p, correlation) for seed in range(REDRAWS)]
    held = draw(REDRAWS, HOLD_OUT, p, correlation)
    # Each error is a quadratic form in (1, −β₀, −β), so the hold-out rows are read only once.
    rows = np.column_stack([held.y, np.ones(HOLD_OUT), held.X])
    moments = rows.T @ rows / HOLD_OUT
    x_means = np.array([sample.X.mean(axis=0) for sample in samples])
    y_means = np.array([sample.y.mean() for sample in samples])
    results = {}
    for name, penalty in PENALTIES.items():
        coefs = rc.bias_variance(samples, penalty, lams, noise=1).coefs.swapaxes(0, 1)
        intercepts = y_means - (coefs * x_means).sum(axis=2)
        weights = np.dstack([np.ones_like(intercepts), -intercepts, -coefs])
        results[name] = Redrawn(lams, coefs[..., :2], (weights @ moments * weights).sum(axis=2))
    return results


@dataclass(frozen=True)
class Resampled:
    names: tuple[str, ...]
    lams: Array
    coefs: Array  # of the lasso on all rows
    frequencies: dict[str, Array]


def resamples(settings: Settings) -> Resampled:
    sample = draw(settings.seed, ROWS, CANDIDATES, settings.correlation)
    X, y, lams = sample.X, sample.y, log_grid(0.02, 2, 10)
    frequencies = {
        name: rc.stability_selection(
            X, y, PENALTIES[name], lams, REDRAWS, standardize=True
        ).frequencies
        for name in ("lasso", "elastic_net")
    }
    coefs = rc.path(X, y, rc.Lasso(), lams, standardize=True).coefs
    return Resampled(sample.names, lams, coefs, frequencies)


def refit_p_values(X: Array, y: Array, chosen: Mask) -> Array:
    """Least squares' t-tests of the chosen columns, for a stack of centred samples at once."""
    sizes = chosen.sum(axis=1)
    first = np.argsort(~chosen, axis=1, kind="stable")[:, : sizes.max()]
    used = np.take_along_axis(chosen, first, axis=1)
    columns = X[np.arange(len(X))[:, None], :, first] * used[..., None]
    # Ones on the diagonal pad the smaller models to one size, and change nothing else.
    inverse = np.linalg.inv(columns @ columns.swapaxes(1, 2) + np.eye(sizes.max()) * ~used[:, None])
    beta = inverse @ (columns @ y[..., None])
    df = (X.shape[1] - 1 - sizes)[:, None]
    variance = ((y - (beta * columns).sum(axis=1)) ** 2).sum(axis=1, keepdims=True) / df
    t = beta[..., 0] / np.sqrt(variance * inverse.diagonal(axis1=1, axis2=2))
    p_values: Array = 2 * student_cdf(-np.abs(t[used]), np.broadcast_to(df, t.shape)[used])
    return p_values


@dataclass(frozen=True)
class Tested:
    lams: Array
    selected: Array  # over all samples
    counts: dict[str, Array]  # p-values per λ and bin; the first bin is "significant"


def noise() -> Tested:
    lams, truth = even_grid(0.12, 0.26, 0.01), np.zeros(NOISE_COLUMNS)
    samples = [linear_sample(NOISE_ROWS, truth, seed=seed) for seed in range(2 * REDRAWS)]
    fits = rc.bias_variance(samples[:REDRAWS], rc.Lasso(), lams, noise=1, standardize=True)
    chosen, counts = fits.coefs.swapaxes(0, 1) != 0, {}
    for name, part in (("same", samples[:REDRAWS]), ("fresh", samples[REDRAWS:])):
        X = np.array([sample.X - sample.X.mean(axis=0) for sample in part])
        y = np.array([sample.y - sample.y.mean() for sample in part])
        tests = (refit_p_values(X, y, columns) for columns in chosen)
        counts[name] = np.array([np.histogram(p, BINS, (0, 1))[0] for p in tests])
    return Tested(lams, chosen.sum(axis=(1, 2)), counts)


@cache
def facts() -> dict[str, float | str]:
    path, tested, r = diabetes(), noise(), 0.95
    at, lasso = tested.lams.tolist().index(NOISE_LAM), redraws(r)["lasso"]
    order = (f"{'' if e.enters else '−'}{e.column + 1}" for e in path.events)
    return {
        "order": ", ".join(order),
        "leaves": path.leaves,
        "returns": path.returns,
        "r": r,
        "pair_lam": 0.1,
        "both": lasso.keeps(2)[lasso.lams.tolist().index(0.1)],
        "n": NOISE_ROWS,
        "p": NOISE_COLUMNS,
        "noise_lam": NOISE_LAM,
        "level": LEVEL,
        "significant": tested.counts["same"][at, 0] / tested.selected[at],
        "fresh": tested.counts["fresh"][at, 0] / tested.selected[at],
        "mix": MIX,
        "stable": STABLE,
        "rows": ROWS,
    } | dict(zip(FACTORS, TRUTH, strict=False))
