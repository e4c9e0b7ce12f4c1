"""Four functions for the learner to write, and the checker behind `regcore check`."""

NAMES = ("ridge", "soft_threshold", "lasso", "time_folds")
