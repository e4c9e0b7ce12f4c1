"""The fast solvers for groups and runs, against the general one and the optimality conditions."""

import warnings

import numpy as np
import pytest

import regcore as rc
from regcore.solvers.fast import active_set, runs
from tests.regcore.samples import HARD, ordinary, too_wide_for_a_gram


class AnyGroups(rc.GroupLasso):
    """A subclass may change the penalty, so it goes to the general solver."""


class AnyRuns(rc.FusedLasso):
    pass


def pairs(p):
    groups = np.arange(p) % max(2, p // 3)
    return {
        "groups": (rc.GroupLasso(groups), AnyGroups(groups)),
        "free group": tuple(
            kind(groups, np.arange(groups.max() + 1)) for kind in (rc.GroupLasso, AnyGroups)
        ),
        "runs": (rc.FusedLasso(), AnyRuns()),
        "sparse runs": (rc.FusedLasso(0.4), AnyRuns(0.4)),
    }


KINDS = list(pairs(6))


def objectives(X, y, penalty, path):
    residuals = y - path.intercepts[:, None] - path.coefs @ X.T
    return (residuals**2).mean(axis=1) / 2 + path.lams * penalty.values(path.coefs)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("sample", [hard for hard in HARD if hard is not too_wide_for_a_gram])
def test_hard_paths_are_certified_and_as_low_as_the_general_solvers(sample, kind):
    X, y = sample(0)
    fast, general = pairs(X.shape[1])[kind]
    lams = rc.lam_max(X, y, fast) * np.geomspace(1, 1e-3, 8)
    ours = rc.path(X, y, fast, lams)
    with warnings.catch_warnings(action="ignore"):  # certified or not, it bounds the minimum
        theirs = rc.path(X, y, general, lams)
    assert ours.converged
    excess = objectives(X, y, fast, ours) - objectives(X, y, fast, theirs)
    assert excess.max() <= 1e-9 * y.var()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(5))
def test_zeros_and_ties_are_exact_from_lam_max_down(seed, kind):
    X, y = ordinary(seed, 60, 12)
    fast, general = pairs(12)[kind]
    lams = rc.lam_max(X, y, fast) * np.geomspace(1, 1e-3, 12)
    ours, theirs = (rc.path(X, y, penalty, lams).coefs for penalty in (fast, general))
    assert fast.value(ours[0]) == 0
    assert ours == pytest.approx(theirs, abs=1e-10)
    assert np.array_equal(ours[1:] == 0, theirs[1:] == 0)
    assert np.array_equal(np.diff(ours[1:]) == 0, np.diff(theirs[1:]) == 0)


def test_a_constant_column_stays_at_zero_inside_a_group_that_enters():
    X, y = ordinary()
    X[:, 1] = 3
    coefs = rc.path(X, y, rc.GroupLasso([0, 0, 0, 1, 1, 1])).coefs
    assert coefs[-1, 0] != 0
    assert not coefs[:, 1].any()


@pytest.mark.parametrize("kind", KINDS)
def test_ordinary_folds_need_no_general_solver(kind, monkeypatch):
    X, y = ordinary(1, 80, 12)
    fast, general = pairs(12)[kind]
    folds, lams = rc.k_folds(80, 3), np.geomspace(1, 0.01, 20)
    expected = rc.cross_validate(X, y, general, folds, lams).mean
    monkeypatch.delattr(active_set, "sure_fit")
    monkeypatch.delattr(runs, "sure_fit")
    assert rc.cross_validate(X, y, fast, folds, lams).mean == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("kind", KINDS)
def test_a_surer_solver_takes_what_is_left_unsettled(kind, monkeypatch):
    X, y = ordinary()
    penalty, lams = pairs(6)[kind][0], [0.5, 0.1, 0.01]
    expected = rc.path(X, y, penalty, lams).coefs
    for module in (active_set, runs):
        monkeypatch.setattr(module, "ROUNDS", 0)
    assert rc.path(X, y, penalty, lams).coefs == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("a", [0, 0.5])
@pytest.mark.parametrize("decades", [6, 7, 12])
@pytest.mark.parametrize("seed", range(5))
def test_fused_paths_with_units_far_apart(seed, decades, a):
    X, y = ordinary(seed, 60, 8)
    X *= np.random.default_rng(seed).permutation(np.logspace(-decades / 2, decades / 2, 8))
    penalty = rc.FusedLasso(a)
    path = rc.path(X, y, penalty)
    assert path.converged
    # No stretch of neighbours gains by moving together, up or down.
    stretches = np.array([np.eye(8)[i : j + 1].sum(axis=0) for j in range(8) for i in range(j + 1)])
    nudges = 1e-4 * stretches / (stretches @ X.std(axis=0))[:, None]
    for fit in path:
        coefs = fit.coef + np.vstack([0 * fit.coef, nudges, -nudges])
        objective = (y - coefs @ X.T).var(axis=1) / 2 + fit.lam * penalty.values(coefs)
        assert objective[0] <= objective.min() + 1e-10 * y.var()


@pytest.mark.parametrize("a", [0, 0.4, 1])
@pytest.mark.parametrize("seed", range(8))
def test_runs_are_found_from_afar_with_more_columns_than_rows(seed, a, monkeypatch):
    X, y = ordinary(seed, 10, 16)
    monkeypatch.setattr(runs, "ROUNDS", 0)
    ours, theirs = (rc.path(X, y, kind(a), [0.01]) for kind in (rc.FusedLasso, AnyRuns))
    assert ours.converged
    assert objectives(X, y, AnyRuns(a), ours) == pytest.approx(objectives(X, y, AnyRuns(a), theirs))
