"""Losses, each bound to prepared rows. Any of them combines with any penalty."""
