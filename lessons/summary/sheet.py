"""The parts of the sheet, as Markdown."""

from collections.abc import Iterable, Sequence

from lessons.kit import Text
from lessons.kit.lesson import slug_of
from lessons.summary.formulas import CONVERSIONS, FORMULAS


def _table(t: Text, heads: str, rows: Iterable[Sequence[str]]) -> str:
    head = [t(f"{heads}.{name}") for name in t.names_under(heads)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _maths(latex: str) -> str:
    """A bar would end the table's cell."""
    return "$" + latex.replace(r"\|", r"\Vert ").replace("|", r"\vert ") + "$"


def formulas(t: Text, chapter: str) -> str:
    rows = (
        (
            f"[{t(f'{key}.name')}]({slug_of(folder)}?lang={t.language})",
            ";&ensp; ".join(map(_maths, pieces)),
            t(f"{key}.when"),
        )
        for key, (folder, *pieces) in FORMULAS[chapter].items()
    )
    return _table(t, "formula_heads", rows)


def conversions(t: Text) -> str:
    rows = (
        (call, ", ".join(f"`{name}` = {_maths(value)}" for name, value in arguments.items()))
        for call, arguments in CONVERSIONS.values()
    )
    return _table(t, "conversion_heads", rows)


def glossary(t: Text) -> str:
    """The reader's own language comes first."""
    other = Text(t.folder, "zh" if t.language == "en" else "en")
    keys = (f"terms.{name}" for name in t.names_under("terms"))
    return "\n".join(f"- {t(key)} *{other(key)}*" for key in keys)
