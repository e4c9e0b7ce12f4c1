from lessons.frame import show_page

show_page("soft_threshold")
