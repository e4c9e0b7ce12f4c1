import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

import regcore as rc
from regcore import study
from regcore.display import plots

ROOT = Path(__file__).parents[2]
X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 50))).rename(columns={0: "<b>a</b>"})
X, y = X.rename(columns=str), X.iloc[:, 0] + X.iloc[:, 1] ** 2
LAMS = [0.1, 0, 1]


def test_every_result_prints_briefly():
    frame = X.assign(y=y)
    validated = study.validate(study.design_of(frame, study.suggest(frame)))
    results = [
        rc.fit(X, y, rc.Lasso(), 0.1),
        rc.path(X, y, rc.Lasso()),
        rc.cross_validate(X, y, rc.Lasso(), rc.k_folds(60)),
        rc.stability_selection(X, y, rc.Lasso(), resamples=3),
        rc.lasso_knots(X, y),
        rc.leave_one_out(X, y, LAMS),
        rc.information_criteria(X, y, rc.Lasso()),
        rc.svd_shrinkage(X, LAMS),
        rc.slope_posterior(0.3, 0.5, "laplace", 0.5),
        validated,
        validated.design,
        study.open_sealed(validated),
    ]
    assert [text for text in map(repr, results) if len(text) > 400 or "\n" in text] == []
    assert re.match(r"Fit\(lam=0.1, intercept=[-.\d]+, coef=<50>, converged=True", repr(results[0]))


def test_tables_and_figures_hold_the_results():
    path = rc.path(X, y, rc.Lasso(), LAMS)
    assert path.to_frame().loc[0.1].tolist() == path[0].to_frame().coef.tolist() == [*path.coefs[0]]
    assert list(path.to_frame()) == list(path[0].to_frame().index) == list(X)
    first = path.plot().data[0]
    assert (first.name, [*first.y]) == ("&lt;b&gt;a&lt;/b&gt;", [*path.coefs[[1, 0, 2], 0]])
    assert 0 < first.x[0] < first.x[1] == 0.1
    assert max(path[0].plot().data[0].x) == path.coefs[0].max()

    cv = rc.cross_validate(X, y, rc.Lasso(), rc.k_folds(60))
    assert cv.to_frame()["mean"].idxmin() == cv.lam_min
    curve, _, _, one_se = cv.plot().data
    assert ([*curve.y], [*one_se.x]) == ([*cv.mean[::-1]], [cv.lam_1se])


@pytest.mark.parametrize("lams", [[0.3], [0.3, 0.1]])
def test_selection_frequencies_are_shown(lams):
    stability = rc.stability_selection(X.to_numpy(), y, rc.Lasso(), lams, resamples=10)
    first = stability.plot().data[0]
    assert stability.to_frame().x0[0.3] == (first.x[0] if len(lams) == 1 else first.y[1]) > 0.5


def test_the_colours_are_the_course_s():
    palette = dict(
        re.findall(
            r"--rl-(\w+): var\(--light, (#\w+)", (ROOT / "lessons/kit/web/palette.css").read_text()
        )
    )
    names = ["ink", "muted", "validation", "ridge", *(f"series{k}" for k in range(10))]
    assert [plots.INK, plots.MUTED, plots.VALIDATION, plots.BAR, *plots.SERIES] == [
        palette[n] for n in names
    ]


def test_the_example_notebook_runs():
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT}}).execute()
    shown = [
        kind
        for cell in notebook.cells
        for out in cell.get("outputs", ())
        for kind in out.get("data", ())
    ]
    assert shown.count("application/vnd.plotly.v1+json") == 3
