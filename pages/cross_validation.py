from lessons.cross_validation import LESSON
from lessons.kit.page import show_lesson

show_lesson(LESSON)
