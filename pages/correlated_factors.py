from lessons.frame import show_page

show_page("correlated_factors")
