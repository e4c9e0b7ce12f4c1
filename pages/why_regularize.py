from lessons.frame import show_page

show_page("why_regularize")
