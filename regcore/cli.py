"""The `regcore` command."""

from pathlib import Path

import click

from regcore.exercises import runner


def app_path() -> Path:
    """A wheel carries the app inside the package; a checkout has it beside the package."""
    package = Path(__file__).parent
    packed = package / "_app" / "app.py"
    return packed if packed.exists() else package.parent / "app.py"


@click.group(invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8501.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser window.")
@click.version_option(package_name="regcore")
@click.pass_context
def main(context: click.Context, port: int | None, no_browser: bool) -> None:
    """Start Regularization Lab."""
    if context.invoked_subcommand is not None:
        return
    from streamlit.web import cli

    flags = [f"--server.port={port}"] if port else []
    flags += ["--server.headless=true"] if no_browser else []
    cli.main(["run", str(app_path()), *flags], prog_name="streamlit")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    default=runner.SECONDS,
    show_default=True,
    help="The time limit for each exercise.",
)
def check(file: Path, seconds: int) -> None:
    """Run FILE and check its solutions to the exercises."""
    report = runner.check(file, seconds)
    click.echo(report)
    raise SystemExit(0 if report.passed else 1)
