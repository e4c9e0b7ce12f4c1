from lessons.kit.page import show_lesson
from lessons.svd_shrinkage import LESSON

show_lesson(LESSON)
