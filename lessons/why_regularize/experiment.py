"""A simulated fund, in a sliding window and over many redraws; then more columns than rows."""

from dataclasses import dataclass

import numpy as np

import regcore as rc
from lessons.kit.grids import even_grid, log_grid
from regcore.arrays import Array
from regcore.data import Dataset, factor_panel, linear_sample
from regcore.special import student_cdf

WINDOW, STARTS, REDRAWS, NOISE = 60, 181, 200, 1.0
LAMS = np.append(0, log_grid(0.001, 100, 10))
WINDOW_LAMS = np.append(0, log_grid(0.001, 100, 5))
CORRELATIONS = np.append(even_grid(0, 0.99, 0.01), [0.993, 0.995, 0.997, 0.999])
LENGTHS = np.array([20, 30, 40, 60, 90, 120, 180, 250, 350, 500, 750, 1000])
MODERATE, EXTREME, CALM = 0.72, 0.997, 0.4
WIDE_ROWS, WIDE_COLUMNS, WIDE_SIGNAL = 50, 60, (2, -1.5, 1, -2, 1.5)
WIDE_LAMS = log_grid(0.01, 10, 10)


@dataclass(frozen=True)
class Settings:
    view: str = "window"
    correlation: float = 0.95
    seed: int = 5  # the first of 40 whose flips, swing and wide errors are in the middle half


def fund(days: int, correlation: float, seed: int) -> Dataset:
    """One independent row a day: five factors, and the next day's excess return."""
    return factor_panel(days, 1, horizon=1, persistence=0, correlation=correlation, seed=seed)


TRUTH = np.array(fund(1, 0, 0).truth)


@dataclass(frozen=True)
class Windows:
    coefs: Array  # by λ, window and factor; the first λ is zero

    @property
    def flips(self) -> Array:
        """How often value and quality change sign from one window to the next, at each λ."""
        pair = self.coefs[..., :2]
        return np.asarray((pair[:, 1:] * pair[:, :-1] < 0).sum(axis=(1, 2)))

    @property
    def swing(self) -> Array:
        """The range of quality's loading over the windows, at each λ."""
        return np.ptp(self.coefs[..., 1], axis=1)

    @property
    def worst(self) -> int:
        """The window in which least squares takes value or quality lowest."""
        return int(self.coefs[0, :, :2].min(axis=1).argmin())


def windows(settings: Settings) -> Windows:
    days = fund(STARTS + WINDOW, settings.correlation, settings.seed)
    # Each window is a fold that predicts the day after it, so that all are solved in one batch.
    folds = [(np.arange(day, day + WINDOW), np.array([day + WINDOW])) for day in range(STARTS)]
    paths = rc.cross_validate(days.X, days.y, rc.Ridge(), folds, WINDOW_LAMS).fold_paths
    return Windows(np.stack([path.coefs for path in paths], axis=1))


def window_rows(settings: Settings) -> tuple[Array, Array]:
    """X and y, by window."""
    days = fund(STARTS + WINDOW, settings.correlation, settings.seed)
    rows = np.arange(STARTS)[:, None] + np.arange(WINDOW)
    return days.X[rows], days.y[rows]


def window_sse(X: Array, y: Array, coefs: Array) -> Array:
    """By λ and window. The intercept takes up the mean miss."""
    return np.asarray(WINDOW * (y - np.einsum("wnp,lwp->lwn", X, coefs)).var(axis=-1))


def redraws(settings: Settings) -> rc.BiasVariance:
    first = REDRAWS * settings.seed
    samples = [fund(WINDOW, settings.correlation, first + k) for k in range(REDRAWS)]
    return rc.bias_variance(samples, rc.Ridge(), LAMS, noise=NOISE)


def wins(split: rc.BiasVariance) -> Array:
    """In how many samples each λ has a lower test error than least squares."""
    return np.asarray((split.test_errors < split.test_errors[:, :1]).sum(axis=0))


def condition(r: Array) -> Array:
    """Of XᵀX, for two standardised columns that correlate at r ≥ 0."""
    return (1 + r) / (1 - r)


def inflation(r: Array) -> Array:
    """How many times the variance of either loading exceeds that at r = 0."""
    return 1 / (1 - r**2)


def wrong_sign(r: Array, n: Array, loading: float = TRUTH[1]) -> Array:
    """The chance that least squares makes quality negative, by r and n.

    With normal factors and noise, its scaled error is exactly Student's t on n − p degrees.
    """
    df = n - len(TRUTH)
    return student_cdf(-loading / NOISE * np.sqrt(df / inflation(r)[:, None]), df)


@dataclass(frozen=True)
class Scores:
    """One entry per λ."""

    coefs: Array
    training: Array
    test: Array
    non_zero: Array


def wide_truth() -> Array:
    truth = np.zeros(WIDE_COLUMNS)
    truth[5::12] = WIDE_SIGNAL
    return truth


def wide(seed: int) -> dict[str, Scores]:
    truth = wide_truth()
    sample = linear_sample(WIDE_ROWS, truth, noise=NOISE, seed=seed)

    def scores(penalty: rc.Penalty, lams: Array) -> Scores:
        path = rc.path(sample.X, sample.y, penalty, lams)
        training = ((sample.y - path.predict(sample.X)) ** 2).mean(axis=1)
        # Fresh rows are independent and standard normal, so their mean error is exact.
        test = ((path.coefs - truth) ** 2).sum(axis=1) + path.intercepts**2 + NOISE**2
        return Scores(path.coefs, training, test, (path.coefs != 0).sum(axis=1))

    return {
        "least_squares": scores(rc.Ridge(), np.zeros(1)),
        "ridge": scores(rc.Ridge(), WIDE_LAMS),
        "lasso": scores(rc.Lasso(), WIDE_LAMS),
    }
