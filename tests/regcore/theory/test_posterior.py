import numpy as np
import pytest

import regcore as rc

SLOPES = np.linspace(-8, 8, 160_001)


@pytest.mark.parametrize("prior", ["gaussian", "laplace"])
@pytest.mark.parametrize(
    ("estimate", "se", "scale"), [(1, 0.5, 1), (-0.4, 0.7, 0.1), (3, 0.1, 0.02), (0, 1, 3)]
)
def test_the_closed_form_agrees_with_quadrature(prior, estimate, se, scale):
    result = rc.slope_posterior(estimate, se, prior, scale)
    belief = (SLOPES / scale) ** 2 / 2 if prior == "gaussian" else np.abs(SLOPES) / scale
    log = -(((SLOPES - estimate) / se) ** 2) / 2 - belief
    density = np.exp(log - log.max())
    density /= np.trapezoid(density, SLOPES)
    assert np.allclose(result.density(SLOPES), density, rtol=1e-5, atol=1e-9)
    assert result.mean == pytest.approx(np.trapezoid(SLOPES * density, SLOPES), abs=1e-6)
    assert result.mode == pytest.approx(SLOPES[density.argmax()], abs=1e-4)


@pytest.mark.parametrize(("prior", "penalty"), [("gaussian", rc.Ridge()), ("laplace", rc.Lasso())])
def test_the_mode_is_the_penalised_fit(prior, penalty):
    rng, scales = np.random.default_rng(0), [0.01, 0.3, 2]
    x = rng.normal(size=30)
    y = x + 1.5 * rng.normal(size=30)
    lams = [rc.prior_lam(prior, scale, n=30, noise=1.5) for scale in scales]
    modes = rc.slope_posterior(x @ y / (x @ x), 1.5 / np.linalg.norm(x), prior, scales).mode
    assert modes == pytest.approx(
        rc.path(x[:, None], y, penalty, lams, intercept=False).coefs[:, 0]
    )


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ((1, 0, "laplace", 1), "se"),
        ((1, 1, "flat", 1), "prior"),
        ((np.nan, 1, "laplace", 1), "estimate"),
    ],
)
def test_bad_input_is_named(arguments, name):
    with pytest.raises(ValueError, match=name):
        rc.slope_posterior(*arguments)
