"""Reading a table from a file as people really save it.

`reader` runs the steps: `delimited` or `workbook` turns bytes into a `grid` of text, `layout`
finds the table in the grid, and `columns` gives each column its name and type.
"""
