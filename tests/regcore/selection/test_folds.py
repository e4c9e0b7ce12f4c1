import numpy as np
import pandas as pd
import pytest

import regcore as rc

PANEL = np.array([1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5])


def dates_of(folds, dates):
    return [[np.unique(dates[rows]).tolist() for rows in fold] for fold in folds]


def test_k_folds_partition_the_rows_evenly_and_by_seed():
    folds = rc.k_folds(23, 5, seed=1)
    held_out = [validation.tolist() for _, validation in folds]
    assert sorted(np.concatenate(held_out)) == list(range(23))
    assert {len(rows) for rows in held_out} == {4, 5}
    assert all(sorted(np.concatenate(fold)) == list(range(23)) for fold in folds)
    assert held_out == [validation.tolist() for _, validation in rc.k_folds(23, 5, seed=1)]
    assert held_out != [validation.tolist() for _, validation in rc.k_folds(23, 5, seed=2)]


@pytest.mark.parametrize(("n", "k", "message"), [(3, 5, "at least 5 rows"), (9, 1, "k must be")])
def test_impossible_k_folds_are_named(n, k, message):
    with pytest.raises(ValueError, match=message):
        rc.k_folds(n, k)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [[[1, 2, 3], [4]], [[1, 2, 3, 4], [5]]]),
        ({"horizon": 2}, [[[1, 2], [4]], [[1, 2, 3], [5]]]),
        ({"horizon": 2, "window": 2}, [[[1, 2], [4]], [[2, 3], [5]]]),
        ({"test_size": 2}, [[[1], [2, 3]], [[1, 2, 3], [4, 5]]]),
    ],
)
def test_a_panel_is_split_by_date_in_any_row_order(options, expected):
    for dates in (PANEL, np.random.default_rng(0).permutation(PANEL)):
        assert dates_of(rc.time_folds(dates, 2, **options), dates) == expected


def test_training_holds_exactly_the_labels_known_when_validation_starts():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        rank = rng.permutation(np.repeat(np.arange(60), rng.integers(1, 4, 60)))
        n_folds, horizon, size, window = rng.integers(1, [6, 10, 8, 50])
        folds = rc.time_folds(rank**2, n_folds, horizon, size, window)  # unevenly spaced dates
        assert len(folds) == n_folds
        for k, (train, validation) in enumerate(folds):
            start = 60 - (n_folds - k) * size
            known = np.flatnonzero(np.arange(60) + horizon <= start)[-window:]
            assert np.array_equal(train, np.flatnonzero(np.isin(rank, known)))
            assert np.array_equal(validation, np.flatnonzero((rank - start) // size == 0))


DAYS = pd.Series(pd.Timestamp("2001-09-27") + pd.to_timedelta(PANEL, unit="D"))
KINDS = {
    "datetime": DAYS,
    "zoned": DAYS.dt.tz_localize("UTC"),
    "date": DAYS.dt.date,
    "period": DAYS.dt.to_period("D"),
    "text": DAYS.dt.strftime("%Y-%m-%d"),
    "float": pd.Series(PANEL / 4),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_date_splits_alike_and_none_may_be_missing(kind):
    assert dates_of(rc.time_folds(KINDS[kind], 2), PANEL) == [[[1, 2, 3], [4]], [[1, 2, 3, 4], [5]]]
    for row in (0, 4):
        with pytest.raises(ValueError, match=r"dates.*missing"):
            rc.time_folds(KINDS[kind].where(np.arange(12) != row), 2)


@pytest.mark.parametrize(
    ("dates", "options", "message"),
    [
        (PANEL, {"n_folds": 5}, "too few dates.* at least 6 distinct dates, but dates has 5"),
        (PANEL, {"n_folds": 2, "horizon": 4}, "too few dates"),
        (PANEL, {"horizon": 0}, "horizon must be"),
        (PANEL, {"window": 0}, "window must be"),
        (PANEL, {"test_size": 0.2}, "test_size must be"),
        ([], {}, "dates must be one-dimensional and not empty"),
        (["9/1/2001", "10/1/2001"], {"n_folds": 1}, "YYYY-MM-DD"),
    ],
)
def test_impossible_time_folds_are_named(dates, options, message):
    with pytest.raises(ValueError, match=message):
        rc.time_folds(dates, **options)


@pytest.mark.parametrize("seed", range(20))
def test_strata_are_shared_evenly_and_groups_stay_whole(seed):
    rng = np.random.default_rng(seed)
    n, k = rng.integers(40, 120), rng.integers(2, 7)
    strata, groups = rng.choice(list("abc"), n, p=[0.1, 0.3, 0.6]), rng.integers(0, 15, n)
    held = [rows for _, rows in rc.k_folds(n, k, seed, strata=strata)]
    assert np.ptp([len(rows) for rows in held]) <= 1
    assert all(np.ptp([(strata[rows] == s).sum() for rows in held]) <= 1 for s in "abc")
    for more in ({}, {"strata": strata}):
        folds = rc.k_folds(n, k, seed, groups=groups, **more)
        assert sorted(np.concatenate([rows for _, rows in folds])) == list(range(n))
        assert all(len(rows) and not {*groups[train]} & {*groups[rows]} for train, rows in folds)


def test_groups_with_a_rare_class_are_spread_over_the_folds():
    groups = np.repeat(np.arange(30), 4)
    for seed in range(10):
        folds = rc.k_folds(120, 5, seed, strata=groups < 5, groups=groups)
        assert [(groups[rows] < 5).sum() for _, rows in folds] == [4] * 5


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"strata": [0, 1]}, "strata needs one label"),
        ({"groups": [0, 1] * 5}, "at least 5 groups"),
        ({"groups": [np.nan, *range(9)]}, "none missing"),
        ({"strata": [None, *"abcabcabc"]}, "none missing"),
    ],
)
def test_bad_labels_are_named(labels, cause):
    with pytest.raises(ValueError, match=cause):
        rc.k_folds(10, **labels)
