from lessons.kit.page import show_lesson
from lessons.priors import LESSON

show_lesson(LESSON)
