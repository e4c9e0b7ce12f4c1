"""The course on one side of paper: formulas, conversions and a glossary."""
