from lessons.kit.page import show_lesson
from lessons.time_folds import LESSON

show_lesson(LESSON)
