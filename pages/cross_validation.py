from lessons.frame import show_page

show_page("cross_validation")
