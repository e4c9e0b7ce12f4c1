"""Every word that the reader sees comes from a folder's TOML file for their language.

The files are those of `regcore.messages`; here a placeholder may also move with a slider. A key
that a folder lacks is looked up in the kit's own file, which holds the shared vocabulary.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons.kit.frames import Slider, Table, by
from lessons.kit.words import Phrase, Pick, Words, num, pick, read
from regcore.messages import PLACEHOLDER, templates


def _glued(text: str) -> str:
    """Move Chinese punctuation into the formula before it, or it could start a line."""
    apart = "\u200b"  # keeps two formulas in a row from making a $$
    return re.sub(r"(?<=[^\s$])\$([，。；：、？）]+)", rf"\\text{{\1}}${apart}", text)


@cache
def entries(folder: str, language: str) -> dict[str, str]:
    written = templates(f"lessons.{folder}", language)
    return {key: _glued(text.strip()) for key, text in written.items()}


@dataclass(frozen=True)
class Text:
    folder: str
    language: str = "en"

    def __call__(self, key: str, /, **fields: Any) -> str:
        return read(self.live(key, **fields), {})

    def __contains__(self, key: str) -> bool:
        return key in entries(self.folder, self.language) or key in entries("kit", self.language)

    def live(self, key: str, /, **fields: Any) -> Words:
        """Like calling, but a field may be a slider, a table or other live words."""
        own = entries(self.folder, self.language)
        pieces = PLACEHOLDER.split(own[key] if key in own else entries("kit", self.language)[key])
        parts: list[Words] = [pieces[0]]
        for name, spec, literal in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            parts += [_as_words(fields[name], spec), literal]
        return Phrase(parts)

    def first_true(
        self,
        sliders: Slider | Sequence[Slider],
        prefix: str,
        cases: Mapping[str, ArrayLike],
        /,
        **fields: Any,
    ) -> Words:
        """In each frame, the text under `prefix` for the first case that holds there.

        The cases broadcast to one value per frame, and must between them cover every frame.
        """
        which = np.argmax(np.broadcast_arrays(*cases.values()), axis=0)
        say = self.live if fields else self  # fixed text packs smaller as a plain string
        return pick(by(sliders, which), [say(f"{prefix}.{key}", **fields) for key in cases])

    def shared(self, prefix: str) -> dict[str, str]:
        """One table of the kit's file, for the browser."""
        return {name: self(f"{prefix}.{name}") for name in Text("kit").names_under(prefix)}

    def names_under(self, prefix: str) -> list[str]:
        """The keys one level below `prefix` in this folder's file, in the order written."""
        keys = (key for key in entries(self.folder, self.language) if key.startswith(f"{prefix}."))
        return list(dict.fromkeys(key[len(prefix) + 1 :].split(".")[0] for key in keys))


def _as_words(field: Any, spec: str | None) -> Words:
    if isinstance(field, Slider):
        return num(field.value, spec or field.spec)
    is_text = isinstance(field, Table) and field.values.dtype.kind == "U"
    return field if is_text or isinstance(field, str | Phrase | Pick) else num(field, spec or ".6g")
