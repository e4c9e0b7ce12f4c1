from itertools import islice

import numpy as np
import pytest

import regcore as rc
from tests.regcore.samples import ordinary

X, Y = (each - each.mean(axis=0) for each in ordinary())


def rounds(lam=0.3, X=X, y=Y, **options):
    return list(islice(rc.admm(X, y, rc.Lasso(), lam, **options), 20_000))


@pytest.mark.parametrize("lam", [0, 0.3, 100])
@pytest.mark.parametrize(
    "options", [{"rho": 0.2}, {"rho": 20}, {"rho": 1e5, "adapt": True}, {"blocks": 3}]
)
def test_it_stops_by_itself_at_the_answer(lam, options):
    last = rounds(lam, **options)[-1]
    assert last.converged
    assert last.z == pytest.approx(rc.fit(X, Y, rc.Lasso(), lam).coef, abs=1e-7)


def test_it_factorises_once_for_each_rho(monkeypatch):
    calls, real = [], np.linalg.cholesky
    monkeypatch.setattr(np.linalg, "cholesky", lambda matrix: calls.append(1) or real(matrix))
    assert (rounds()[-1].factorisations, len(calls)) == (1, 1)
    steps = rounds(rho=1e3, adapt=True)
    changes = sum(a.rho != b.rho for a, b in zip(steps, steps[1:], strict=False))  # noqa: RUF007
    assert len(calls) - 1 == steps[-1].factorisations == changes + 1 > 3


def test_adapting_does_not_depend_on_units():
    plain = rounds(rho=512, adapt=True)
    rescaled = rounds(0.3 * 32 * 1024, 32 * X, 1024 * Y, rho=512 * 32**2, adapt=True)
    assert [step.rho * 32**2 for step in plain] == [step.rho for step in rescaled]
