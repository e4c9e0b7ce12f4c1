"""The converter's answer: one setting in every library's terms, and a call to paste."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

import regcore as rc
from lessons.conventions.calls import LOG_LOSS, argument_names, arguments, everywhere
from lessons.conventions.entry import NUMBERS, SMALLEST, Entry, read_entry
from lessons.conventions.example import DIGITS, example
from lessons.kit import Text
from lessons.kit.markup import Html, code, inline, joined, markdown, notice, tag
from lessons.kit.words import format_number
from regcore.messages import Language
from regcore.theory.conventions import Strength


class Conversion(Struct):
    language: Language = "en"
    query: dict[str, str] = {}


class Converted(Struct):
    fields: dict[str, str]  # what each shows
    fixed: list[str]  # the fields that the library leaves no choice in
    parts: dict[str, Html]  # by place on the page


def convert(request: Conversion) -> Converted:
    t, entry = Text("conventions", request.language), read_entry(request.query)
    source, table, call = rc.CONVENTIONS[entry.source], Html(), Html()
    if source.inverted and entry.value < SMALLEST:
        answer = notice("info", t("converter.zero_c"))
    else:
        settings = everywhere(entry.source, entry.value, entry.mix, entry.n, entry.y_sd)
        setting, table = settings[entry.target], _table(settings, t)
        answer = _answer(entry.target, setting, t)
        call = _call(entry, setting, t) if setting else call
    value, mix = map(joined, argument_names(entry.source))
    parts = {"value": value, "mix": mix, "answer": joined(_amendments(entry, t), answer)}
    fixed = [] if source.only_ratio is None else ["mix"]
    return Converted(entry.tokens(), fixed, parts | {"call": call, "table": table})


def _amendments(entry: Entry, t: Text) -> Iterator[Html]:
    for key in entry.amended:
        low, high, _ = map(format_number, NUMBERS[key])
        words = t(f"converter.amended.{key}", low=low, high=high, used=entry.tokens()[key])
        yield notice("warning", words)


def _answer(target: str, setting: Strength | None, t: Text) -> Html:
    name = t(f"libraries.{target}")
    if setting is None:
        only = rc.CONVENTIONS[target].only_ratio
        return notice("info", t(f"converter.only.{only:g}", library=name))
    return markdown(t("converter.answer", library=name, setting=arguments(target, setting)))


def _call(entry: Entry, setting: Strength, t: Text) -> Html:
    run = example(entry.target, setting, entry.n, entry.y_sd)
    slopes = ", ".join(format_number(slope, f".{DIGITS}f") for slope in run.slopes)
    notes = {
        "other_rows": run.rows != entry.n,
        f"notes.{entry.target}": f"converter.notes.{entry.target}" in t,
        "log_loss": entry.target in LOG_LOSS or entry.source in LOG_LOSS,
    }
    return joined(
        code(run.code, run.language),
        tag("p", inline(t("converter.check", slopes=slopes)), class_="rl-check"),
        (
            tag("p", inline(t(f"converter.{key}", rows=f"{run.rows:,}")), class_="rl-small")
            for key, applies in notes.items()
            if applies
        ),
    )


def _table(settings: Mapping[str, Strength | None], t: Text) -> Html:
    def row(name: str) -> Html:
        setting = settings[name]
        shown = tag("code", arguments(name, setting)) if setting else t("converter.cannot")
        cells = t(f"libraries.{name}"), shown, inline(t(f"converter.rules.{name}"))
        return tag("tr", (tag("td", cell) for cell in cells))

    heads = (t(f"converter.columns.{name}") for name in t.names_under("converter.columns"))
    head = tag("thead", tag("tr", (tag("th", words, scope="col") for words in heads)))
    return tag("table", head, tag("tbody", map(row, sorted(settings, key=LOG_LOSS.__contains__))))
