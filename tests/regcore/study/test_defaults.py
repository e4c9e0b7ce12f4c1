"""Tables as people have them, with every default accepted."""

import io

import numpy as np
import pandas as pd
import pytest

from regcore import study
from regcore.data import read_table
from regcore.study.plan import remark

FEATURES = ("a", "b", "c")


def noise(n, seed=0, target="score", **columns):
    values = np.random.default_rng(seed).normal(size=(n, 4))
    return pd.DataFrame(columns | dict(zip((*FEATURES, target), values.T, strict=True)))


def uploaded(frame):
    return read_table(frame.to_csv(index=False).encode())


def suggested(frame):
    return study.suggest(uploaded(frame))


def designed(frame):
    table = uploaded(frame)
    return study.design_of(table.frame, study.suggest(table))


def panel(dates, assets=6, **more):
    codes = np.tile([f"T{chr(65 + k)}" for k in range(assets)], len(dates))
    return noise(len(codes), date=np.repeat(dates, assets), ticker=codes, **more)


def subjects_with_noise(name, labels, seed=0):
    rng = np.random.default_rng(seed)
    own = np.repeat(rng.normal(size=(30, 41)), 8, axis=0) + 0.1 * rng.normal(size=(240, 41))
    frame = pd.DataFrame(own, columns=[*(f"x{j}" for j in range(40)), "score"])
    frame.insert(0, name, np.repeat(labels, 8))
    return frame


@pytest.mark.parametrize(
    ("name", "labels", "shuffled"),
    [
        ("subject_no", np.arange(30) + 1, True),
        ("stock_code", np.arange(30) + 600001, True),
        ("PatientID", np.arange(30) * 7, True),
        ("subject", np.arange(30), True),
        ("firm", [f"F{k}" for k in range(30)], True),
        ("who", [f"S{k}" for k in range(30)], True),
        ("kennung", np.arange(30) * 13 + 600001, True),
        ("Versuchstier", np.arange(30) + 1, False),
        ("股票代码", [f"{k:06}" for k in range(30)], True),
    ],
)
def test_a_subject_stays_on_one_side_of_every_split(name, labels, shuffled):
    frame = subjects_with_noise(name, labels)
    frame = frame.sample(frac=1, random_state=0) if shuffled else frame
    design, who = designed(frame), frame[name].to_numpy()
    assert (design.plan.asset, design.plan.target) == (name, "score")
    assert name not in design.plan.features
    opened = who[design.open.rows]
    assert not {*opened} & {*who[design.sealed.rows]}
    assert not any({*opened[train]} & {*opened[held]} for train, held in design.folds)
    for half in design.open.ties.halves(3):
        assert len(half) == 8 * len({*opened[half]})


def test_noise_about_subjects_shows_no_gain():
    frames = [subjects_with_noise("subject", np.arange(30), seed) for seed in range(8)]
    outcomes = [study.open_sealed(study.validate(designed(frame))) for frame in frames]
    assert np.median([outcome.gain() for outcome in outcomes]) < 0.05
    assert sum(outcome.gain() > 2 * outcome.gain_se + 1e-9 for outcome in outcomes) <= 1


def test_one_answer_for_each_subject_is_split_by_subject_despite_dates():
    frame = panel(pd.date_range("2020-01-01", periods=9), 12)
    plan = suggested(frame.assign(score=np.tile(np.arange(12) ** 0.5, 9)))
    assert (plan.date, plan.asset) == (None, "ticker")


STEPS = np.arange(48)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", 1970 + STEPS),
        ("Année", 1970 + STEPS),
        ("week", [f"2019-W{k + 1:02}" for k in STEPS]),
        ("yearweek", 201901 + STEPS),
        ("quarter", 20001 + STEPS // 4 * 10 + STEPS % 4),
        ("time", 2000 + STEPS / 4),
        ("t", STEPS + 1),
        ("period", STEPS),
        ("timestamp", 1_600_000_000 + 3600 * STEPS),
        ("season", [f"{1960 + k}/{61 + k}" for k in STEPS % 38]),
        ("fiscal_year", [f"FY{1970 + k}" for k in STEPS]),
    ],
)
@pytest.mark.parametrize("last", [False, True])
def test_periods_are_split_forward_however_they_are_written(name, values, last):
    frame = noise(48).assign(**{name: values}) if last else noise(48, **{name: values})
    design, order = designed(frame), pd.factorize(frame[name])[0]
    assert (design.plan.date, design.plan.target, design.plan.features) == (name, "score", FEATURES)
    assert order[design.open.rows].max() < order[design.sealed.rows].min()


def test_a_short_shuffled_panel_with_the_year_last():
    frame = noise(100, firm=np.repeat([f"f{k}" for k in range(20)], 5))
    design = designed(frame.assign(year=np.tile(range(2015, 2020), 20)).sample(100, random_state=0))
    assert (design.plan.target, design.plan.date, design.plan.asset) == ("score", "year", "firm")
    assert ({*design.sealed.dates}, len(design.folds)) == ({2019}, 3)


def test_a_year_and_a_month_in_two_columns_are_one_date():
    frame = noise(36, target="next_quarter", year=np.repeat([2019, 2020, 2021], 12))
    design = designed(frame.assign(month=np.tile(range(1, 13), 3)))
    assert (design.plan.date, design.plan.within, design.plan.horizon) == ("year", ("month",), 3)
    assert design.sealed.rows.tolist() == list(range(29, 36))


def test_measures_and_categories_stay_features():
    rng = np.random.default_rng(0)
    columns = {
        "years": rng.integers(1, 20, 300),
        "month": rng.integers(1, 13, 300),
        "time": rng.exponential(300, 300).round(),
        "YearBuilt": rng.integers(1900, 2010, 300),
        "age": np.sort(rng.integers(20, 70, 300)),
        "number_of_rooms": rng.integers(1, 15, 300),
        "region_code": rng.integers(1, 5, 300),
        "district": rng.choice(list("ABCDEFGHIJKL"), 300),
        "lead": rng.normal(size=300),
    }
    plan = suggested(noise(300, **columns))
    assert plan == study.Plan("score", (*columns, *FEATURES))


def test_a_date_that_describes_the_subject_is_not_the_time():
    born = pd.date_range("1950-01-01", periods=60, freq="100D")
    plan = suggested(noise(60, **{"Date of birth": born}))
    assert (plan.date, plan.features) == (None, FEATURES)
    for name in ("ipo_date", "first_seen"):
        frame = panel(pd.bdate_range("2020-01-01", periods=20), 25)
        frame.insert(0, name, np.tile(born[:25], 20))
        assert suggested(frame).date == "date"


@pytest.mark.parametrize(
    ("target", "spacing", "horizon"),
    [
        ("fwd_ret_20d", "B", 20),
        ("fwd_ret_20d", "W", 4),
        ("fwd_ret_20d", "ME", 1),
        ("FwdRet3M", "ME", 3),
        ("next_year_growth", "QS", 4),
        ("next_month", "B", 22),
        ("ret_t+5", "B", 5),
        ("未来20日收益", "B", 20),
        ("future_return", "B", None),
        ("fwd_ret_5m", "min", None),
        ("ret", "B", 1),
    ],
)
def test_the_horizon_comes_from_the_name_and_the_dates(target, spacing, horizon):
    frame = panel(pd.date_range("2000-01-03", periods=120, freq=spacing), target=target)
    frame.insert(2, "fwd_ret_2d", frame.a + frame.b**2)
    plan = study.suggest(uploaded(frame), **{"target": target} if target == "ret" else {})
    assert plan == study.Plan(target, FEATURES, "date", "ticker", horizon)


def test_an_unknown_horizon_is_asked_for_before_any_score():
    overlapping = noise(200, target="label", date=pd.bdate_range("2020-01-01", periods=200))
    overlapping["label"] = overlapping.label.rolling(10, min_periods=1).sum()
    for frame, key in [(overlapping, "How many"), (noise(200, target="fwd_ret_20d"), "no column")]:
        with pytest.raises(study.StudyError, match=key):
            designed(frame)
    in_order = study.design_of(frame, study.suggest(frame, horizon=20))
    assert (in_order.open.rows.max(), in_order.sealed.rows.min()) == (140, 160)


@pytest.mark.parametrize(
    ("spacing", "offsets"),
    [
        ("B", np.arange(6) * 1),
        ("B", np.array([0, 1, 2, 9, 14, 15]) * 3600),
        ("ME", np.arange(6) * -86400 // 2),
    ],
)
def test_the_purge_covers_every_asset_when_their_time_stamps_differ(spacing, offsets):
    frame = panel(pd.date_range("2000-01-03", periods=200, freq=spacing), target="fwd_20")
    frame["date"] += pd.to_timedelta(np.tile(offsets, 200), unit="s")
    design = designed(frame)
    assert remark("purged", rows=114) in design.remarks
    for train, held in design.folds:
        assert design.open.rows[held].min() - design.open.rows[train].max() == 115


@pytest.mark.parametrize("seed", range(40))
def test_a_rare_class_is_in_every_part(seed):
    sick = np.random.default_rng(seed).permutation(100) < 6
    frame = noise(100).assign(sick=np.where(sick, "Yes", "No"))
    design = study.design_of(frame, study.suggest(frame))
    assert (design.plan.target, design.plan.loss) == ("sick", "logistic")
    assert design.sealed.y.sum() in (1, 2)
    assert all(design.open.y[train].sum() >= 3 for train, _ in design.folds)


def test_a_sealed_period_with_one_class_gives_no_score():
    frame = noise(100, year=range(1900, 2000)).assign(y=[0, 1] * 40 + [0] * 20)
    with pytest.raises(study.StudyError, match="belong to one class"):
        study.open_sealed(study.validate(designed(frame)))


def test_an_earlier_split_is_neither_target_nor_feature():
    assert suggested(noise(50).assign(train=list("TF") * 25)) == study.Plan("score", FEATURES)


@pytest.mark.parametrize(
    "restate",
    [
        lambda y, part: {"copy": y},
        lambda y, part: {"gappy": y.where(part > 11)},
        lambda y, part: {"fahrenheit": (1.8 * y + 32).round(1)},
        lambda y, part: {"log": np.log(y).round(4)},
        lambda y, part: {"casual": part, "registered": y - part},
        lambda y, part: {"quantity": part, "price": (y / part).round(3)},
    ],
)
def test_what_restates_the_target_is_left_out(restate):
    frame = noise(200)
    y, part = (100 + 9 * frame.a + 9 * frame.score).round(2), frame.index.to_series() % 17 + 5
    assert (
        suggested(frame.drop(columns="score").assign(**restate(y, part), y=y)).features == FEATURES
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_very_good_feature_is_no_identity(seed):
    frame = noise(80, seed)
    frame["score"] = frame[list(FEATURES)] @ [1000, 1, 1] + 0.1 * frame.score
    assert suggested(frame.round(6)).features == FEATURES


def test_predictions_name_their_rows_and_their_class():
    frame = noise(60, customer_id=[f"{k:06}" for k in range(60)]).assign(left=["No", "Yes"] * 30)
    table = read_table(b"Customers\n\n" + frame.to_csv(index=False).encode())
    result = study.validate(study.design_of(table.frame, study.suggest(table)))
    saved = study.spreadsheet(study.predictions(table, result, study.open_sealed(result)))
    back = pd.read_csv(io.BytesIO(saved))
    assert back.customer_id.tolist() == [f"'{row - 4:06}" for row in back.row]
    assert set(back.probability_of) == {"Yes"}


def test_the_standard_error_of_a_gain_matches_its_spread():
    gains, errors = [], []
    for seed in range(60):
        frame = noise(500, seed)
        frame["score"] += frame.a
        outcome = study.open_sealed(study.validate(study.design_of(frame, study.suggest(frame))))
        gains.append(outcome.gain())
        errors.append(outcome.gain_se)
    assert np.mean(errors) == pytest.approx(np.std(gains), rel=0.25)


@pytest.mark.parametrize("seed", range(150))
def test_any_choice_of_roles_gives_a_plan_and_then_a_design_or_a_reason(seed):
    rng = np.random.default_rng(seed)
    frame = panel(pd.date_range("2020-01-01", periods=12), 4).assign(
        void=np.nan, same=1, year=2000 + STEPS // 4, month=STEPS % 4 + 1, next_3m=STEPS % 5, t="x"
    )
    names = [*frame.columns]
    chosen = {role: rng.choice(names) for role in ("target", "date", "asset") if rng.random() < 0.7}
    chosen |= {"within": (rng.choice(names),)} if rng.random() < 0.2 else {}
    plan = study.suggest(frame, **chosen)
    assert all(getattr(plan, role) == name for role, name in chosen.items() if role != "within")
    try:
        design = study.design_of(frame, plan)
    except study.StudyError as error:
        said = str(error)
    else:
        said = f"{design.names}."
    assert said.endswith(".")
