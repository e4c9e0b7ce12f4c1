"""`python -m regcore` is the `regcore` command."""

from regcore.command.main import main

main(prog_name="regcore")
