"""The solvers that lessons show, written as the textbooks have them."""
