from lessons.admm import LESSON
from lessons.kit.page import show_lesson

show_lesson(LESSON)
