"""The `regcore` command. Nothing imports it."""
