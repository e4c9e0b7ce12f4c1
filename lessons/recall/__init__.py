"""Recall questions: drawing them, marking them and showing them."""
