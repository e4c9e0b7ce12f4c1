"""The numbers that the prose quotes."""

from functools import cache
from statistics import NormalDist

import numpy as np

from lessons.why_regularize import experiment as ex

LONE = 2  # a lone column's true coefficient, in standard errors


@cache
def facts() -> dict[str, float]:
    settings = ex.Settings()
    r = np.array([ex.MODERATE, ex.EXTREME, 0, settings.correlation])
    chance = ex.wrong_sign(r, np.array([ex.WINDOW, ex.LENGTHS[-1]]))
    flips, split = ex.windows(settings).flips, ex.redraws(settings)
    best = int(split.test_error.argmin())
    kept = LONE**2 / (1 + LONE**2)  # the share of its estimate that the best λ keeps
    estimate = NormalDist(LONE)
    return {
        "window": ex.WINDOW,
        "redraws": ex.REDRAWS,
        "value": ex.TRUTH[0],
        "quality": ex.TRUTH[1],
        "sum": ex.TRUTH[:2].sum(),
        "other": ex.TRUTH[:2].sum() - 1,
        "modest": (ex.TRUTH[:2] ** 2).sum() / 2,
        "wild": (1 + (ex.TRUTH[:2].sum() - 1) ** 2) / 2,
        "noise": ex.NOISE,
        "floor": ex.NOISE**2,
        "r": settings.correlation,
        "apart": ex.NOISE / np.sqrt(ex.WINDOW),
        "together": ex.NOISE * np.sqrt(ex.inflation(r)[3] / ex.WINDOW),
        "inflation": ex.inflation(r)[3],
        "calm": ex.CALM,
        "flips": flips[0],
        "calm_flips": flips[ex.WINDOW_LAMS == ex.CALM].item(),
        "best": ex.LAMS[best],
        "plain_error": split.test_error[0],
        "best_error": split.test_error[best],
        "plain_variance": split.variance[0],
        "best_variance": split.variance[best],
        "best_bias2": split.bias2[best],
        "wins": ex.wins(split)[best],
        "moderate": ex.MODERATE,
        "extreme": ex.EXTREME,
        "mild": ex.condition(r)[0],
        "huge": ex.condition(r)[1],
        "chance": chance[3, 0],
        "moderate_chance": chance[0, 0],
        "unrelated": chance[2, 0],
        "long": ex.LENGTHS[-1],
        "long_chance": chance[3, 1],
        "lone": LONE,
        "lone_saving": 1 - kept,
        "lone_wins": estimate.cdf(0) + 1 - estimate.cdf(2 * LONE / (1 + kept)),
    }
