"""`python -m regcore` is the `regcore` command."""

from regcore.cli import main

main(prog_name="regcore")
