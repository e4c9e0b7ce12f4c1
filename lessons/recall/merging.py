"""Merge the browser's latest changes, or an imported file, into its stored progress."""

from msgspec import Struct

from lessons.recall.progress import Progress, Unusable, load


class Merge(Struct):
    stored: str | None = None
    changes: str | None = None
    file: str | None = None


def merge(request: Merge) -> dict[str, str]:
    """The `text` to store, or the `problem` that leaves everything as it is."""
    merged = Progress()
    try:
        for text in filter(None, (request.stored, request.changes)):
            merged |= load(text)
    except Unusable:
        return {"problem": "unreadable"}
    try:
        return {"text": (merged if request.file is None else merged | load(request.file)).dump()}
    except Unusable as reason:
        return {"problem": reason.args[0]}
