"""The scripts, styles and fonts that the browser loads: whatever lies in a folder's web/."""

import hashlib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent
STYLES = "styles.css"


@cache
def files() -> dict[str, bytes]:
    """By path below lessons/. All of our own styles are served as one file."""
    found = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for path in sorted(ROOT.glob("*/web/**/*"))
        if path.is_file()
    }
    ours = [name for name in found if name.endswith(".css") and name.count("/") == 2]
    ours.sort(key=lambda name: not name.startswith("kit/"))  # so that a page can overrule the kit
    styles = b"\n".join(found.pop(name) for name in ours)
    return found | {STYLES: styles}


@cache
def version() -> str:
    """Part of each file's address, so that browsers can keep the file for good."""
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:12]


def first_needed() -> list[str]:
    """Named in advance, or the browser would find them one import at a time."""
    return [name for name in files() if name.startswith("kit/web/") and name.count("/") == 2]
