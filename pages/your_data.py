from lessons.frame import show_html, show_title, text_of
from lessons.kit.page import intro
from lessons.your_data.view import show_your_data

t = text_of("your_data")
show_title(t)
show_html(intro(t), "intro")
show_your_data(t)
