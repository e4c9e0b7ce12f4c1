"""Solvers. `choice` holds the one table that says which is used when."""
