"""Ridge in closed form: b = (XᵀX/n + λI)⁻¹·Xᵀy/n (Hoerl and Kennard, 1970)."""

import numpy as np

from regcore.arrays import Array


def ridge(X: Array, y: Array, lam: float) -> Array:
    """Minimise SSE/(2n) + λ‖b‖²/2. There is no intercept, so centre X and y first.

    At λ = 0 this is least squares, and the columns must be independent.
    """
    n, p = X.shape
    gram = X.T @ X / n  # 1. how the columns vary together
    corr = X.T @ y / n  # 2. how each varies with y
    return np.asarray(np.linalg.solve(gram + lam * np.eye(p), corr))  # 3. add λ, and solve
