from dataclasses import replace

import pytest

from lessons.fused_lasso import LESSON


def test_a_control_that_does_not_apply_keeps_its_default():
    assert LESSON.settings({"view": "nile", "shuffled": "1"}) == LESSON.settings({"view": "nile"})


def test_a_control_may_not_come_before_one_that_it_depends_on():
    with pytest.raises(ValueError, match="seed must come after view"):
        replace(LESSON, controls=LESSON.controls[::-1])
