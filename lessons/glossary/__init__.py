"""One sentence for each term and symbol. `lessons.kit.glossary` puts them into the prose."""
