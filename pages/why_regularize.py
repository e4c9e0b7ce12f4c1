from lessons.kit.page import show_lesson
from lessons.why_regularize import LESSON

show_lesson(LESSON)
