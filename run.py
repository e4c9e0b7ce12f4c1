"""Set up a virtual environment in .venv, then start the app, or run `test` or `check FILE`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(target: str) -> None:
    """Install only when the requirements have changed, so that later starts work offline."""
    stamp = ENVIRONMENT / f"installed{target}"
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv; this takes a minute or two the first time.", flush=True)
    if not list(PYTHON.parent.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if run("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        sys.exit("The installation failed; pip's message above says why.")
    stamp.write_bytes(wanted)


def run(*module_and_arguments: str, folder: Path = ROOT) -> int:
    """-P keeps a stray random.py in `folder` from hiding a real module."""
    try:
        return subprocess.call([PYTHON, "-P", "-m", *module_and_arguments], cwd=folder)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Regularization Lab needs Python 3.11 or later.")
    testing = sys.argv[1:2] == ["test"]
    set_up(".[test]" if testing else ".")
    command = (
        ["pytest", "-n", "auto", "--maxprocesses=4", *sys.argv[2:]]
        if testing
        else ["regcore", *sys.argv[1:]]
    )
    checking = sys.argv[1:2] == ["check"]  # its file is relative to where the learner stands
    sys.exit(run(*command, folder=Path.cwd() if checking else ROOT))
