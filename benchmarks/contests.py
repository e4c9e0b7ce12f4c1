"""Each job as a contest: regcore's public call, its rivals, and a neutral measure of error."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import cvxpy as cp
import numpy as np
from scipy.special import entr, expit
from sklearn import linear_model

import regcore as rc
from benchmarks.peers import PEERS, TOLERANCES, adelie, adelie_path
from benchmarks.problems import Problem, build
from regcore.arrays import Array
from regcore.data import standardized

TOL = 1e-9  # the accuracy of regcore's defaults
L1_RATIOS = {"lasso": 1.0, "elastic-net": 0.5, "ridge": 0.0}


@dataclass(frozen=True)
class Contest:
    ours: Callable[[], Any]
    peers: Mapping[str, tuple[Callable[[float], Any], tuple[float, ...]]]  # with their tolerances
    error: Callable[[Any], float]  # of a peer's answer
    our_error: Callable[[Any], float]


def contest(penalty: str, task: str, X: Array, y: Array) -> Contest:
    if penalty in L1_RATIOS and task != "leave-one-out":
        return _elastic_net(build(X, y, L1_RATIOS[penalty], task), task)
    special = {"ridge": _leave_one_out, "group": _group, "logistic": _logistic, "fused": _fused}
    return special[penalty](np.asfortranarray(standardized(X)), y - y.mean())


def _elastic_net(problem: Problem, task: str) -> Contest:
    X, y, lams, folds = problem.X, problem.y, problem.lams, problem.folds
    penalty = rc.ElasticNet(problem.l1_ratio)
    peers = {
        name: (partial(peer.run, problem), peer.tolerances)
        for name, peer in PEERS.items()
        if peer.suits(problem)
    }

    def error(answer: Any) -> float:
        return problem.worst_gap(answer[0])

    def fold_error(cv: rc.CrossValidation) -> float:  # on each fold's standardised columns
        pairs = zip(cv.fold_paths, folds or [], strict=True)
        return problem.worst_gap([path.coefs * X[train].std(axis=0) for path, (train, _) in pairs])

    if task == "stability":  # it returns no coefficients, so its own certificates must serve
        ours = partial(rc.stability_selection, X, y, penalty, lams, standardize=True)
        return Contest(ours, peers, error, lambda result: np.nan if result.converged else np.inf)
    if folds:
        cv = partial(rc.cross_validate, X, y, penalty, folds, lams, standardize=True)
        return Contest(cv, peers, error, fold_error)
    if task == "fit":

        def usual(tol: float) -> Any:
            sparse = partial(
                linear_model.ElasticNet, l1_ratio=problem.l1_ratio, tol=tol, max_iter=100_000
            )
            model = sparse(lams[0]) if problem.l1_ratio else linear_model.Ridge(len(y) * lams[0])
            return [[model.fit(X, y).coef_[None]]]

        fit = partial(rc.fit, X, y, penalty, lams[0])
        estimators = {"scikit-learn’s fit": (usual, TOLERANCES)}
        return Contest(fit, estimators, error, lambda fit: problem.worst_gap([fit.coef[None]]))
    path = partial(rc.path, X, y, penalty, lams, sample_weight=problem.weights)
    return Contest(path, peers, error, lambda path: problem.worst_gap([path.coefs]))


def _leave_one_out(X: Array, y: Array) -> Contest:
    lams = np.geomspace(100, 1e-4, 100)

    def peer(mode: str, _: float) -> Array:
        model = linear_model.RidgeCV((len(y) - 1) * lams, gcv_mode=mode, store_cv_results=True)
        return model.fit(X, y).cv_results_.mean(axis=0)

    def error(mean: Array) -> float:
        return float(np.abs(mean / peer("svd", 0) - 1).max())

    modes = ("auto", "svd")
    peers = {f"scikit-learn RidgeCV, {mode}": (partial(peer, mode), (0.0,)) for mode in modes}
    return Contest(partial(rc.leave_one_out, X, y, lams), peers, error, lambda loo: error(loo.mean))


def _group(X: Array, y: Array) -> Contest:
    starts = np.arange(0, X.shape[1], 5 if X.shape[1] > 10 else 2)
    sizes = np.diff(starts, append=X.shape[1])
    penalty = rc.GroupLasso(np.repeat(starts, sizes))
    lams = rc.path(X, y, penalty).lams.copy()

    def gap(coefs: Array) -> float:
        def norms(values: Array) -> Array:
            return np.sqrt(np.add.reduceat(values**2, starts, axis=1))

        residuals = y - coefs @ X.T
        pull = (norms(residuals @ X / len(y)) / np.sqrt(sizes)).max(axis=1)
        scale, square = lams / np.maximum(pull, lams), (residuals**2).mean(axis=1)
        primal = square / 2 + lams * (norms(coefs) @ np.sqrt(sizes))
        dual = scale * (residuals @ y) / len(y) - scale**2 * square / 2
        return float((primal - dual).max() / np.mean(y**2 / 2))

    peers = {
        f"adelie{', Gram' * gram}": (
            partial(adelie_path, X, y, lams, 1, gram=gram, groups=starts),
            TOLERANCES,
        )
        for gram in ((False, True) if adelie else ())
    }
    return Contest(partial(rc.path, X, y, penalty, lams), peers, gap, lambda p: gap(p.coefs))


def _logistic(X: Array, target: Array) -> Contest:
    y = (target > np.median(target)).astype(np.float64)
    lams = (rc.lam_max(X, y, rc.Lasso(), loss="logistic") or 1) * np.geomspace(1, 0.01, 100)

    def gap(intercepts: Array, coefs: Array) -> float:
        scores = intercepts[:, None] + coefs @ X.T
        primal = (np.logaddexp(0, scores) - y * scores).mean(axis=1) + lams * np.abs(coefs).sum(
            axis=1
        )
        for _ in range(3):  # a dual point needs residuals that add up to zero
            chance = expit(scores)
            scores = (
                scores + ((y - chance).sum(axis=1) / (chance * (1 - chance)).sum(axis=1))[:, None]
            )
        residuals = y - expit(scores)
        scale = lams / np.maximum(np.abs(residuals @ X).max(axis=1) / len(y), lams)
        dual = y - scale[:, None] * residuals
        return float((primal - (entr(dual) + entr(1 - dual)).mean(axis=1)).max() / np.log(2))

    def peer(tol: float) -> tuple[Array, Array]:
        options = {"early_exit": False, "progress_bar": False, "tol": tol, "irls_tol": tol}
        state = adelie.grpnet(X, adelie.glm.binomial(y), lmda_path=lams, max_iters=10**8, **options)
        return state.intercepts, state.betas.toarray()

    ours = partial(rc.path, X, y, rc.Lasso(), lams, loss="logistic")
    peers = {"adelie": (peer, TOLERANCES)} if adelie else {}
    return Contest(ours, peers, lambda found: gap(*found), lambda p: gap(p.intercepts, p.coefs))


def _fused(X: Array, y: Array) -> Contest:
    """No gap is at hand, so the error is the objective's excess over the least that was found."""
    penalty = rc.FusedLasso(0.5)
    lams = rc.path(X, y, penalty).lams.copy()

    def objectives(coefs: Array) -> Array:
        size, jumps = np.abs(coefs).sum(axis=1), np.abs(np.diff(coefs)).sum(axis=1)
        return ((y - coefs @ X.T) ** 2).mean(axis=1) / 2 + lams * (size + jumps) / 2

    def peer(solver: str, tol: float) -> Array:
        b, lam = cp.Variable(X.shape[1]), cp.Parameter(nonneg=True)
        loss = cp.quad_form(b, cp.psd_wrap(X.T @ X / len(y))) / 2 - y @ X / len(y) @ b
        problem = cp.Problem(cp.Minimize(loss + lam * (cp.norm1(b) + cp.tv(b)) / 2))
        names = ("eps_abs", "eps_rel") if solver == "OSQP" else ("tol_gap_abs", "tol_gap_rel")
        coefs = []
        for lam.value in lams:
            problem.solve(solver=solver, warm_start=True, **dict.fromkeys(names, tol))
            coefs.append(b.value)
        return np.array(coefs)

    least = np.minimum(
        objectives(peer("CLARABEL", 1e-12)), objectives(rc.path(X, y, penalty, lams).coefs)
    )

    def excess(coefs: Array) -> float:
        return float((objectives(coefs) - least).max() / np.mean(y**2 / 2))

    peers = {
        f"cvxpy {name}": (partial(peer, name), TOLERANCES[::2]) for name in ("OSQP", "CLARABEL")
    }
    return Contest(partial(rc.path, X, y, penalty, lams), peers, excess, lambda p: excess(p.coefs))
