from lessons.kit.page import show_lesson
from lessons.soft_threshold import LESSON

show_lesson(LESSON)
