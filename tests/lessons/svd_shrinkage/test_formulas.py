import numpy as np
import pytest
from sklearn.linear_model import Ridge

import regcore as rc
from tests.lessons.proofs import proves

rng = np.random.default_rng(0)
N, LAM = 30, 0.7
X, Y = rng.normal(size=(N, 4)) @ rng.normal(size=(4, 4)), rng.normal(size=N)
X, Y = X - X.mean(axis=0), Y - Y.mean()
U, D, VT = np.linalg.svd(X, full_matrices=False)
BETA, KEPT = Ridge(N * LAM).fit(X, Y).coef_, D**2 / (D**2 + N * LAM)


@proves(
    r"(d_j^2 + n\lambda)\, v_j^\top \beta = d_j\, u_j^\top y",
    r"$d_j/\sqrt{n}$ is the cloud’s standard deviation in that direction",
)
def test_each_direction_has_its_own_equation():
    assert pytest.approx(D * (U.T @ Y)) == (D**2 + N * LAM) * (VT @ BETA)
    assert (X @ VT.T).std(axis=0) == pytest.approx(D / np.sqrt(N))


@proves(
    r"v_j^\top \beta = \underbrace{\frac{d_j^2}{d_j^2 + n\lambda}}_{\text{share kept, } f_j} "
    r"\times \underbrace{\frac{u_j^\top y}{d_j}}_{\text{least squares}}",
    r"The shares depend on $X$ and $\lambda$ alone",
)
def test_ridge_is_a_share_of_least_squares():
    assert np.allclose(VT @ np.linalg.lstsq(X, Y)[0], U.T @ Y / D)
    assert np.allclose(VT @ BETA, KEPT * (U.T @ Y) / D)
    assert rc.svd_shrinkage(X, [LAM]).factors[0] == pytest.approx(KEPT)


@proves(
    r"The fitted values are $\sum_j f_j\, u_j u_j^\top y$ plus the mean",
    r"(d_1^2 + n\lambda)/(d_p^2 + n\lambda)",
)
def test_degrees_of_freedom_and_condition_number():
    system = X.T @ X + N * LAM * np.eye(4)
    assert np.allclose(X @ BETA, U @ (KEPT * (U.T @ Y)))
    assert np.trace(X @ np.linalg.solve(system, X.T)) == pytest.approx(KEPT.sum())
    assert np.linalg.cond(system) == pytest.approx((D[0] ** 2 + N * LAM) / (D[-1] ** 2 + N * LAM))


@proves("Ridge puts nothing in those directions.")
def test_flat_directions_stay_empty():
    wide = X[:3] - X[:3].mean(axis=0)
    flat = np.linalg.svd(wide)[2][2:]
    assert flat @ rc.fit(wide, Y[:3], rc.Ridge(), LAM).coef == pytest.approx(0, abs=1e-10)


@proves("the coefficient climbs through zero to nearly +1 before it fades too")
def test_a_mix_of_two_directions_crosses_zero():
    rows = np.array([[10, 10], [0.1, -0.1]])
    y = rows @ (np.array([1, 1]) + np.array([-3, 3]))
    first = rc.path(rows, y, rc.Ridge(), [0, 1, 1e6], intercept=False).coefs[:, 0]
    assert first == pytest.approx([-2, 1, 0], abs=0.05)
