"""Reading a table from a file as people really save it.

`reader` runs the steps: `delimited` or `workbook` turns bytes into a `grid` of text, `header`,
`layout` and `totals` find the table in it, and `columns` gives each column its name and type.
"""
