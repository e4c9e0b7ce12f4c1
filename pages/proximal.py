from lessons.kit.page import show_lesson
from lessons.proximal import LESSON

show_lesson(LESSON)
