import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import compose, impute, linear_model, pipeline, preprocessing

from regcore import study
from regcore.study import splits
from regcore.study.plan import remark

PLAN = study.Plan("y", ("a", "b", "kind"))


def table(n=120):
    rng = np.random.default_rng(0)
    a, b, kind = rng.normal(size=n), 50 * rng.normal(size=n), rng.choice(list("pqr"), n)
    y = a + (kind == "p") + rng.normal(size=n)
    frame = pd.DataFrame({"a": a, "b": b, "kind": kind, "day": np.arange(n) // 2, "y": y})
    frame.loc[::7, "a"] = np.nan
    frame.loc[splits.Rows(n).seal()[0][1], "kind"] = "rare"
    return frame


def validated(frame, **changes):
    return study.validate(study.design_of(frame, replace(PLAN, **changes)))


def test_the_curve_equals_a_pipeline_fitted_inside_each_fold():
    frame = table()
    result = validated(frame)
    assert "kind = rare" in result.design.names
    rows, total = frame.iloc[result.design.open.rows], 0
    encoder = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    for train, validation in result.design.folds:
        peer = pipeline.make_pipeline(
            compose.make_column_transformer(
                (impute.SimpleImputer(), ["a", "b"]), (encoder, ["kind"])
            ),
            preprocessing.StandardScaler(),
            linear_model.Lasso(result.lam_min, tol=1e-12, max_iter=100_000),
        ).fit(rows.iloc[train], rows.y.iloc[train])
        total += ((peer.predict(rows.iloc[validation]) - rows.y.iloc[validation]) ** 2).sum()
    assert result.mean.min() == pytest.approx(total / len(rows))


@pytest.mark.parametrize("penalty", study.PENALTIES)
@pytest.mark.parametrize("date", [None, "day"])
def test_the_sealed_rows_influence_nothing(penalty, date):
    frame = table()
    before = validated(frame, penalty=penalty, date=date)
    frame.loc[before.design.sealed.rows, ["a", "b", "kind", "y"]] = [1e6, np.nan, "new", -1e6]
    after = validated(frame, penalty=penalty, date=date)
    assert after.design.names == before.design.names
    assert before.path.coefs.any()
    np.testing.assert_array_equal(after.path.lams, before.path.lams)
    np.testing.assert_array_equal(after.path.coefs, before.path.coefs)
    np.testing.assert_array_equal(after.mean, before.mean)
    assert "unseen" in {remark.key for remark in after.design.remarks}


def test_dated_rows_are_purged_and_resampled_in_blocks():
    design = study.design_of(table(), replace(PLAN, date="day", horizon=4))
    dates = design.open.dates
    assert design.sealed.dates.min() - dates.max() == 4
    assert remark("purged", rows=6) in design.remarks
    for train, validation in design.folds:
        assert dates[validation].min() - dates[train].max() == 4
    for rows in design.open.ties.halves(5):
        chosen = np.unique(dates[rows])
        assert len(rows) == 2 * len(chosen)
        assert min(map(len, np.split(chosen, np.flatnonzero(np.diff(chosen) > 1) + 1))) >= 4


def test_whatever_is_left_out_is_noted():
    frame = table().assign(void=np.nan, same=1, words=[f"w{i}" for i in range(120)])
    frame.loc[:2, "y"] = np.nan
    design = study.design_of(frame, study.Plan("y", ("a", "void", "same", "words")))
    assert [r.key for r in design.remarks] == [
        "no_target",
        "filled",
        "empty",
        "constant",
        "many_levels",
    ]
    assert len(design.open.y) + len(design.sealed.y) == 117


def test_one_hot_growth_is_capped():
    texts = {f"t{j}": [f"v{i % 40}" for i in range(400)] for j in range(14)}
    design = study.design_of(
        pd.DataFrame(texts).assign(y=range(400)), study.Plan("y", tuple(texts))
    )
    assert len(design.names) == 480
    assert [r.key for r in design.remarks].count("no_room") == 2


def test_separable_classes_have_no_unpenalised_baseline():
    frame = table()
    outcome = study.open_sealed(validated(frame.assign(y=frame.b > 0), loss="logistic"))
    assert outcome.no_baseline == "separable"
    assert set(outcome.errors) == {"chosen", "mean"}


def test_both_units_give_the_same_predictions():
    result = validated(table())
    outcome = study.open_sealed(result)
    terms, X = study.coefficients(result, outcome), result.design.sealed.X
    Z = np.nan_to_num((X - terms["mean"].to_numpy()[1:]) / terms.sd.to_numpy()[1:])
    assert terms.per_sd[0] + Z @ terms.per_sd[1:] == pytest.approx(outcome.predictions["chosen"])


def test_a_strong_feature_is_selected_more_often_than_noise():
    shares = study.selection_frequencies(validated(table()), 0.3)
    assert shares[0] > 0.9
    assert shares[1] < 0.5


def test_collinearity_agrees_with_numpy_and_finds_a_copy():
    frame = study.bundled_frame("diabetes")
    design = study.design_of(frame, study.Plan("progression", tuple(frame.columns[:-1])))
    found = study.collinearity(design)
    assert found.condition == pytest.approx(np.linalg.cond(np.corrcoef(design.open.X.T)))
    assert found.pairs[0][:2] == ("s1", "s2")
    twins = study.design_of(frame.assign(twin=frame.bmi), study.Plan("age", ("bmi", "twin")))
    assert study.collinearity(twins).condition == np.inf


def test_text_cannot_run_as_a_formula_and_numbers_stay_numbers():
    cells = ["=1+1", "+1", "-1", "@x", " =1", "\t=1"]
    saved = study.spreadsheet(pd.DataFrame({"term": [*cells, "a;=1"], "value": -1.5}))
    back = pd.read_csv(io.BytesIO(saved))
    assert back.term.tolist() == [*(f"'{cell}" for cell in cells), "a;=1"]
    assert b'"a;=1",-1.5' in saved


def test_two_features_that_correlate_at_98_percent_have_a_condition_number_near_100():
    a, noise, y = np.random.default_rng(0).normal(size=(3, 20_000))
    frame = pd.DataFrame({"a": a, "b": 0.98 * a + np.sqrt(1 - 0.98**2) * noise, "y": y})
    found = study.collinearity(study.design_of(frame, study.Plan("y", ("a", "b"))))
    assert found.condition == pytest.approx(100, rel=0.05)
