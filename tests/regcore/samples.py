"""Seeded inputs: an ordinary one, and the kinds that break solvers."""

import numpy as np


def ordinary(seed=0, n=50, p=6, r=0.5):
    """Correlated columns with their own means and units, and a sparse truth."""
    rng = np.random.default_rng(seed)
    Z = np.sqrt(1 - r) * rng.normal(size=(n, p)) + np.sqrt(r) * rng.normal(size=(n, 1))
    y = 3 + Z[:, :3] @ [2, -1.5, 1][:p] + rng.normal(size=n)
    return Z * rng.uniform(0.5, 3, p) + rng.normal(size=p), y


def duplicates(seed):
    X, y = ordinary(seed)
    return np.column_stack([X, X[:, 0], -X[:, 1], X[:, 0]]), y


def near_duplicates(seed):
    X, y = ordinary(seed)
    wobble = np.random.default_rng(seed + 1).normal(size=(len(y), 3)) * [1e-5, 1e-8, 1e-12]
    return np.column_stack([X, X[:, :3] + wobble]), y


def sums_of_columns(seed):
    X, y = ordinary(seed)
    return np.column_stack([X, X[:, 0] + X[:, 1], (X[:, 0] + X[:, 2]) / 2]), y


def full_one_hot(seed):
    rng = np.random.default_rng(seed)
    X = np.hstack([np.eye(k)[rng.permutation(48) % k] for k in (2, 3, 4)])
    return X, X @ rng.normal(size=9) + 0.3 * rng.normal(size=48)


def ties(seed):
    rng = np.random.default_rng(seed)
    X = rng.choice([-1.0, 1.0], size=(8, 10))
    return X, X[:, :4].sum(axis=1) + (np.arange(8) == 0) * 4


def more_columns_than_rows(seed):
    return ordinary(seed, n=15, p=40)


def too_wide_for_a_gram(seed):
    X, y = ordinary(seed, n=15, p=300)
    X[:, -1] = X[:, 0]
    return X, y


def correlation_0_9999(seed):
    return ordinary(seed, p=10, r=0.9999)


def tiny_y(seed):
    X, y = ordinary(seed)
    return X, y * 1e-8


def degree_15_polynomial(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(size=40)
    return x[:, None] ** np.arange(1, 16), np.sin(6 * x) + 0.2 * rng.normal(size=40)


def mixed_units(seed):
    X, y = ordinary(seed)
    return X * [1e-5, 1, 1e4, 1e-3, 1e5, 10], y


def large_means(seed):
    X, y = ordinary(seed)
    return X + 1e6, y + 1e6


HARD = (
    duplicates,
    near_duplicates,
    sums_of_columns,
    full_one_hot,
    ties,
    more_columns_than_rows,
    too_wide_for_a_gram,
    correlation_0_9999,
    tiny_y,
    degree_15_polynomial,
    mixed_units,
    large_means,
)
