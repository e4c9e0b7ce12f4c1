from lessons.kit.modes import text_of
from lessons.kit.page import show_heading
from lessons.your_data.page import show_your_data

t = text_of("your_data")
show_heading(t)
show_your_data(t)
