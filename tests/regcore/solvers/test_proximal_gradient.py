from itertools import islice, repeat

import numpy as np
import pytest

import regcore as rc
from regcore.data import standardized
from tests.regcore.samples import ordinary

X, Y = standardized(ordinary(r=0.9)[0]), ordinary(r=0.9)[1] - ordinary(r=0.9)[1].mean()


@pytest.mark.parametrize("accelerate", [False, True])
def test_the_published_rates_hold(accelerate):
    best, k = rc.fit(X, Y, rc.Lasso(), 0.01).coef, np.arange(1, 301)
    coefs = [
        s.coef
        for s in islice(rc.proximal_gradient(X, Y, rc.Lasso(), 0.01, accelerate=accelerate), 300)
    ]
    *reached, least = rc.diagnose(X, Y, rc.Lasso(), 0.01, [*coefs, best]).objective
    bound = rc.lipschitz(X) * (best @ best) * (2 / (k + 1) ** 2 if accelerate else 1 / (2 * k))
    assert (reached - least <= bound).all()
    assert (np.diff(reached) <= 1e-15).all() != accelerate


def test_a_stream_of_whole_batches_is_ista():
    online = list(rc.online_proximal(repeat((X, Y), 5), rc.Lasso(), 0.1, step=0.1))
    batch = list(islice(rc.proximal_gradient(X, Y, rc.Lasso(), 0.1, step=0.1), 5))
    assert online[-1].coef.tolist() == batch[-1].coef.tolist()


def test_a_decaying_step_on_small_batches_approaches_the_batch_fit():
    rows = np.random.default_rng(0).integers(50, size=(3000, 10))
    *_, last = rc.online_proximal(
        ((X[i], Y[i]) for i in rows), rc.Ridge(), 0.5, step=0.1, decay=0.05
    )
    assert last.coef == pytest.approx(rc.fit(X, Y, rc.Ridge(), 0.5).coef, abs=0.03)
