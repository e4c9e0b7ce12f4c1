from lessons.coordinate_descent import LESSON
from lessons.kit.page import show_lesson

show_lesson(LESSON)
