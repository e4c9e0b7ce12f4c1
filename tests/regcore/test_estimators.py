import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import regcore as rc
from regcore.data import factor_panel
from regcore.estimators import Classifier, Regressor, RegressorCV, TimeFolds

PANEL = factor_panel(n_dates=120, horizon=5)
X, y, DATES = PANEL.X, PANEL.y, PANEL.dates


@pytest.mark.parametrize(
    "estimator", [Regressor(), Regressor(rc.Ridge()), Classifier(), RegressorCV()], ids=repr
)
def test_scikit_learn_s_own_checks(estimator):
    results = check_estimator(estimator, on_fail=None, on_skip=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("as_groups", [False, True])
def test_a_grid_search_over_purged_folds_agrees_with_cross_validate(as_groups):
    lams, splitter = [0.3, 0.03], TimeFolds(None if as_groups else DATES, horizon=5)
    grid = {"regressor__lam": lams, "regressor__penalty": [rc.Ridge(), rc.Lasso()]}
    search = GridSearchCV(
        make_pipeline(StandardScaler(), Regressor()),
        grid,
        cv=splitter,
        scoring="neg_mean_squared_error",
    ).fit(X, y, **{"groups": DATES} if as_groups else {})
    folds = rc.time_folds(DATES, horizon=5)
    own = [
        rc.cross_validate(X, y, p, folds, lams, standardize=True).mean
        for p in grid["regressor__penalty"]
    ]
    assert -search.cv_results_["mean_test_score"] == pytest.approx(np.transpose(own).ravel())


def test_regressor_cv_refits_at_the_chosen_lam_with_weights_and_factors():
    w, factors = np.arange(len(y)) % 3 + 1.0, [0, 1, 1, 2, 1]
    model = RegressorCV(cv=TimeFolds(DATES, horizon=5), rule="1se", penalty_factor=factors).fit(
        X, y, w
    )
    shared = {"sample_weight": w, "penalty_factor": factors}
    cv = rc.cross_validate(X, y, rc.Lasso(), rc.time_folds(DATES, horizon=5), **shared)
    assert model.lam_ == cv.lam_1se
    repeated = np.repeat(np.arange(len(y)), w.astype(int))
    again = rc.fit(X[repeated], y[repeated], rc.Lasso(), cv.lam_1se, penalty_factor=factors)
    assert model.predict(X) == pytest.approx(again.predict(X))


def test_the_classifier_agrees_with_scikit_learn_s():
    labels = np.where(y > 0, "up", "down")
    peer = LogisticRegression(C=1 / (len(y) * 0.1), tol=1e-12).fit(X, labels)
    ours = Classifier(rc.Ridge(), 0.1).fit(X, labels)
    assert ours.predict_proba(X) == pytest.approx(peer.predict_proba(X), abs=1e-6)
    assert (ours.predict(X) == peer.predict(X)).all()


def test_labels_pair_up_as_they_do_in_fit():
    table, target = pd.DataFrame(X, columns=list("abcde")), pd.Series(y)
    model = Regressor().fit(table, target[::-1])
    assert model.coef_ == pytest.approx(rc.fit(X, y, rc.Lasso(), 0.01).coef)
    assert model.fit_.names == tuple(model.feature_names_in_)


def test_dates_that_do_not_match_the_rows_are_refused():
    nested = RegressorCV(cv=TimeFolds(DATES))
    with pytest.raises(ValueError, match="pass the dates as groups"):
        cross_val_score(nested, X, y, cv=TimeFolds(DATES), error_score="raise")
