from lessons.fused_lasso import LESSON
from lessons.kit.page import show_lesson

show_lesson(LESSON)
