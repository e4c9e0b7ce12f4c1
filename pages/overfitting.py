from lessons.frame import show_page

show_page("overfitting")
