from lessons.conventions import LESSON
from lessons.conventions.converter import show_converter
from lessons.kit.page import show_lesson

show_lesson(LESSON, extra=show_converter)
