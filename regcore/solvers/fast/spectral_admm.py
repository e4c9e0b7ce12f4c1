"""The elastic net at every λ at once, by ADMM in the eigenbasis of the Gram matrix.

ADMM alternates a ridge solve with soft-thresholding (Boyd et al., 2011). With G = V·diag(e)·Vᵀ,
the ridge solve for any λ and any ρ is a product with V, a rescaling and a product with Vᵀ, so
one step for the whole path is two matrix products. Single precision doubles their speed, and
is enough here because the duality gap is quadratic in the error of the coefficients.
"""

import numpy as np

from regcore.arrays import Array, Mask, nonzero_or_one
from regcore.losses.squared import Quadratic

RELAXATION = 1.6  # over-relaxation; 1 is plain ADMM, and 2 need not converge
STEPS_PER_CHECK = 4
CHECKS = 30
FINEST = 1e-7  # the smallest gap worth asking of single precision
UNEVEN = 10  # one ρ cannot serve columns whose sizes differ by more than this factor


def suits(problem: Quadratic, lams: Array) -> bool:
    """Enough values of λ to pay for the eigenvectors, and columns of similar size."""
    size = problem.size
    return len(lams) >= 20 and bool(size.max() <= UNEVEN * size.min())


def approximate_path(
    problem: Quadratic, lams: Array, l1_ratio: float, tol: float
) -> tuple[Array, Mask]:
    """For a single problem: coefficients, and which have a relative duality gap under `tol`."""
    # Rescale X and y to size 1, so that nothing leaves the range of single precision.
    unit = nonzero_or_one(problem.full_gram[0].diagonal().mean())
    y_size, x_size = np.sqrt(nonzero_or_one(problem.power[0])), np.sqrt(unit)
    gram = (problem.full_gram[0] / unit).astype(np.float32)
    corr = (problem.corr[0] / (x_size * y_size)).astype(np.float32)
    l1 = (lams[:, None] * (l1_ratio / (x_size * y_size))).astype(np.float32)
    l2 = (lams[:, None] * ((1 - l1_ratio) / unit)).astype(np.float32)
    values, vectors = np.linalg.eigh(gram)
    vectors, back = np.ascontiguousarray(vectors), vectors.T

    # ρ is about the geometric mean of the least curvature and the average curvature.
    rho = 1.25 * np.sqrt((max(values[0], 0) + l2) * (1 + l2))
    gain = RELAXATION / (values + (l2 + rho))
    # A row for each λ. Soft-thresholding the state gives b; clipping it gives the multiplier u.
    table = np.zeros((8, *gain.shape), dtype=np.float32)
    table[0], table[1], table[2] = gain * rho, (corr @ vectors * gain) @ back, l1 / rho
    table[3] = -table[2]
    close = l1[:, 0] >= (1 - 1e-6) * np.abs(corr).max()  # from λ_max up, b = 0
    for _ in range(CHECKS):
        going = np.flatnonzero(~close)
        if not len(going):
            break
        rows = slice(going[0], going[-1] + 1)
        gain, offset, high, low, state, clipped, work, coefs = table[:, rows]
        for _ in range(STEPS_PER_CHECK):
            turned = np.subtract(coefs, clipped, out=work) @ vectors
            turned *= gain
            state += np.matmul(turned, back, out=work)
            state += offset
            state -= np.multiply(coefs, RELAXATION, out=work)
            np.minimum(np.maximum(state, low, out=clipped), high, out=clipped)
            np.subtract(state, clipped, out=coefs)
        # ρu is a subgradient of the lasso part, so the relative gap is at most |slope|²/l2.
        slope = corr - coefs @ gram - l2[rows] * coefs - rho[rows] * clipped
        close[rows] = np.vecdot(slope, slope) <= 0.9 * tol * l2[rows, 0]
    return table[-1].astype(np.float64) * (y_size / x_size), close
