"""Ways to choose λ."""
