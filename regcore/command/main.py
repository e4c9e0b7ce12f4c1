"""The `regcore` command."""

import os
import sys
from pathlib import Path

import click

from regcore.command.classroom import classroom_flags, own_addresses
from regcore.exercises import runner
from regcore.exercises.messages import speaking
from regcore.messages import LANGUAGES


def app_path() -> Path:
    """A wheel carries the app inside the package; a checkout has it beside the package."""
    package = Path(__file__).parents[1]
    packed = package / "_app" / "app.py"
    return packed if packed.exists() else package.parent / "app.py"


@click.group(invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8501.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser window.")
@click.option("--classroom", is_flag=True, help="Let other devices on this network open the app.")
@click.version_option(package_name="regcore")
@click.pass_context
def main(context: click.Context, port: int | None, no_browser: bool, classroom: bool) -> None:
    """Start Regularization Lab."""
    if context.invoked_subcommand is not None:
        return
    from streamlit.web import cli

    flags = []
    if classroom:
        port = port or 8501  # fixed, so that the printed address is the real one
        flags += _open_to_the_room(port)
    flags += [f"--server.port={port}"] if port else []
    os.environ["REGCORE_OPEN_BROWSER"] = "" if no_browser else "1"  # once the port is known
    cli.main(["run", str(app_path()), *flags], prog_name="streamlit")


def _open_to_the_room(port: int) -> list[str]:
    addresses = own_addresses()
    if not addresses:
        raise click.ClickException(
            "this machine is on no network: join the room's, or start a hotspot"
        )
    os.environ["REGCORE_CLASSROOM_HOST"] = addresses[0]
    click.echo("Anyone on this network can now open the app. Share this address:")
    click.echo("\n  or ".join(f"  http://{address}:{port}" for address in addresses))
    return classroom_flags(addresses)


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    default=runner.SECONDS,
    show_default=True,
    help="The time limit for each exercise.",
)
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    default=LANGUAGES[0],
    show_default=True,
    help="The language of the report.",
)
def check(file: Path, seconds: int, lang: str) -> None:
    """Run FILE and check its solutions to the exercises."""
    with speaking(lang):
        report = runner.check(file, seconds)
        text = str(report)
    # Redirected output may have an encoding that lacks some of the characters.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))
    raise SystemExit(0 if report.passed else 1)
