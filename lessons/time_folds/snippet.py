"""Code that prints the numbers on screen."""

from collections.abc import Mapping

import numpy as np

from lessons.time_folds.experiment import overlap, price, search, setup
from lessons.time_folds.experiment.setup import FOLDS, HORIZON, Settings

IMPORTS = "import numpy as np\nimport regcore as rc\nfrom regcore import data\n"
MEAN_ONLY = """\
def mean_only(y, folds):
    return np.mean(np.concatenate([y[new] - y[old].mean() for old, new in folds]) ** 2)
"""
COARSE = "np.logspace(-2, 3, 11)"


def snippet(settings: Settings, sliders: Mapping[str, float]) -> str:
    if settings.view == "price":
        return _price(sliders)
    views = {"choose": _choose, "compare": _compare, "overlap": _overlap, "search": _search}
    return f"{IMPORTS}\n{MEAN_ONLY}\n{views[settings.view](settings, sliders)}"


def _price(sliders: Mapping[str, float]) -> str:
    return f"""\
import numpy as np

moves = {price.DAILY} * np.random.default_rng(0).standard_normal({price.DAYS + 1})
price, today = 100 * np.cumprod(1 + moves), {sliders["today"]:.0f}
print(f"label: {{100 * (price[today + {HORIZON}] / price[today] - 1):.1f}}%")
"""


def _rows(settings: Settings, study: setup.Study) -> str:
    panel = f"n_assets={setup.ASSETS}, missing={setup.MISSING}, seed={settings.seed}"
    source = {
        "macro": 'load("macro")',
        "noise": f"persistent_noise(seed={setup.noise_seed(settings.seed)})",
        **{name: f"factor_panel(signal={s}, {panel})" for name, s in setup.SIGNALS.items()},
    }[settings.data]
    penalty = {"ridge": "Ridge()", "lasso": "Lasso()", "elastic_net": f"ElasticNet({setup.MIX})"}
    low, high = np.log10(study.lams[[0, -1]])
    return f"""\
rows = data.{source}
penalty, h, window = rc.{penalty[settings.penalty]}, rows.horizon, {study.window}
lams = [float(f"{{lam:.2g}}") for lam in np.logspace({low:g}, {high:g}, {len(study.lams)})]

# Seal the test period first.
[(past, _)] = rc.time_folds(rows.dates, 1, h, test_size={study.test_size})
X, y, dates = rows.X[past], rows.y[past], rows.dates[past]
"""


def _choose(settings: Settings, sliders: Mapping[str, float]) -> str:
    study = setup.study(settings)
    code = f"""{_rows(settings, study)}
# Each fold fills and scales X from its own training rows.
folds = rc.time_folds(dates, {FOLDS}, h, test_size={study.block}, window=window)
cv = rc.cross_validate(X, y, penalty, folds, lams, standardize=True)
for lam in (cv.lam_min, cv.lam_1se, {sliders["lam"]:g}):
    error = cv.mean[lams.index(lam)]
    print(f"lam {{lam:g}}: MSE {{error:.3f}}, R² {{1 - error / mean_only(y, folds):.3f}}")
"""
    if settings.commit.value is None:
        return code
    return f"""{code}
# Refit at the committed lam, and look once.
[(train, test)] = rc.time_folds(rows.dates, 1, h, test_size={study.test_size}, window=window)
lam = {study.nearest(settings.commit.value):g}
fit = rc.fit(rows.X[train], rows.y[train], penalty, lam, standardize=True, impute=True)
print(f"test MSE {{np.mean((rows.y[test] - fit.predict(rows.X[test])) ** 2):.3f}}")
"""


def _compare(settings: Settings, sliders: Mapping[str, float]) -> str:
    study = setup.study(settings)
    return f"""{_rows(settings, study)}
schemes = {{
    "shuffled": rc.k_folds(len(y), {FOLDS}),
    "forward": rc.time_folds(dates, {FOLDS}, horizon=1, test_size={study.block}, window=window),
    "purged": rc.time_folds(dates, {FOLDS}, horizon=h, test_size={study.block}, window=window),
}}
for name, folds in schemes.items():
    cv = rc.cross_validate(X, y, penalty, folds, lams, standardize=True)
    best = 1 - cv.mean.min() / mean_only(y, folds)
    print(f"{{name}}: minimum {{cv.lam_min:g}}, one SE {{cv.lam_1se:g}}, best R² {{best:.3f}}")
"""


def _overlap(settings: Settings, sliders: Mapping[str, float]) -> str:
    horizon, persistence = overlap.WORLDS[settings.world]
    return f"""\
def best_r2(rows, folds):
    lams = {COARSE}
    cv = rc.cross_validate(rows.X, rows.y, rc.Ridge(), folds, lams, standardize=True)
    return 1 - cv.mean.min() / mean_only(rows.y, folds)

samples = [
    data.persistent_noise(horizon={horizon}, persistence={persistence}, seed=seed)
    for seed in {setup.SAMPLES}
]
dates, gap, block = samples[0].dates, {sliders["gap"]:g}, {sliders["block"]:g}
schemes = {{
    "shuffled": rc.k_folds(len(dates), {FOLDS}),
    "forward": rc.time_folds(dates, {overlap.VALIDATED} // block, horizon=gap + 1, test_size=block),
}}
for name, folds in schemes.items():
    print(f"{{name}}: {{np.median([best_r2(rows, folds) for rows in samples]):.3f}}")
"""


def _search(settings: Settings, sliders: Mapping[str, float]) -> str:
    return f"""\
dates, lams = np.arange({search.DATES}), {COARSE}
[(past, _)] = rc.time_folds(dates, 1, {HORIZON}, test_size={search.LATER})
windows = {search.WINDOWS}
folds = [rc.time_folds(dates[past], {FOLDS}, {HORIZON}, {search.BLOCK}, w) for w in windows]

def scores(seed, tries):
    rows, rng = data.persistent_noise(len(dates), seed=seed), np.random.default_rng(seed)
    for _ in range(tries):  # a recipe: some factors, a window, scaled or not
        X = rows.X[:, rng.permutation(len(rows.names))[:{search.KEPT}]]
        window, scale = rng.integers(len(folds)), bool(rng.integers(2))
        cv = rc.cross_validate(X, rows.y, rc.Ridge(), folds[window], lams, standardize=scale)
        yield 1 - cv.mean.min() / mean_only(rows.y, folds[0])

table = np.array([list(scores(seed, {sliders["tries"]:g})) for seed in {search.SEEDS}])
print(f"first try {{np.median(table[:, 0]):.3f}}, best {{np.median(table.max(axis=1)):.3f}}")
"""
