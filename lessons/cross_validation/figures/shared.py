"""What several views draw alike."""

from lessons.kit import Axis, Text, lam_axis
from regcore.arrays import Array


def penalty_axis(lams: Array, t: Text) -> Axis:
    return lam_axis(lams, t, (t("light"), t("heavy")))
