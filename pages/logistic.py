from lessons.kit.page import show_lesson
from lessons.logistic import LESSON

show_lesson(LESSON)
