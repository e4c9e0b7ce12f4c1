"""Notes and failures as plain text, and the one place where such text enters Markdown."""

import re
from collections.abc import Iterable, Sequence

from lessons.kit import Text
from regcore import ConvergenceWarning
from regcore.messages import Message, Refusal
from regcore.study.plan import remark

WORD_JOINER = "\u2060"
MOST_ALIKE = 4  # notes of one kind; the rest share a line


def as_markdown(text: str) -> str:
    """Links, emoji and icons are found after escapes are undone, so they are also broken up."""
    text = re.sub(
        r"(?<=[:@])(?=\S)|(?<=www)(?=\.)", WORD_JOINER, " ".join(text.split()), flags=re.I
    )
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def short(name: str, most: int = 16) -> str:
    """The end is kept, since that is where similar names tend to differ."""
    name, tail = " ".join(name.split()), most // 3
    return name if len(name) <= most else f"{name[: most - tail - 1]}…{name[-tail:]}"


def explain(error: Exception, t: Text) -> str:
    if isinstance(error, Refusal):
        return error.note.text(t.language)
    if isinstance(error, ConvergenceWarning):
        return remark("uncertified").text(t.language)
    if "too extreme" in str(error):
        return t("errors.extreme")
    return t("errors.other", cause=str(error))


def sentences(remarks: Sequence[Message], t: Text) -> list[str]:
    lines = []
    for key in dict.fromkeys(each.key for each in remarks):
        alike = [each for each in remarks if each.key == key]
        lines += [each.text(t.language) for each in alike[:MOST_ALIKE]]
        if rest := alike[MOST_ALIKE:]:
            lines.append(t("notes.likewise", columns=listed(r.fields["column"] for r in rest)))
    return lines


def listed(names: Iterable[str]) -> str:
    return ", ".join(short(name, 60) for name in names)
