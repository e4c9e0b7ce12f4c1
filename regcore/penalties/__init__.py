"""Penalties. Each owns its value, its prox and, where it has one, its λ_max."""
