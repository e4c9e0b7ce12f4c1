"""A stage as HTML. The browser draws it, and asks for a lab's frames as it needs them."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from lessons.kit.controls import token
from lessons.kit.figure import Stage
from lessons.kit.glossary import prose
from lessons.kit.lesson import Lab
from lessons.kit.markup import Html, data, tag
from lessons.kit.payload import pack
from lessons.kit.text import Text


def lab_html(lab: Lab[Any], t: Text, clicker: bool = True) -> Html:
    """With `clicker`, Page Down steps through its scenes while presenting."""
    described = json.dumps(describe(lab, t), ensure_ascii=False).encode()
    return tag("rl-lab", data(described), class_="rl-stage rl-lab", clicker=clicker)


def snippet_html(lab: Lab[Any]) -> Html:
    """It follows the lab on the same page."""
    return tag("rl-snippet", lab=lab.folder)


def figure_html(stage: Stage, t: Text, **attributes: Any) -> Html:
    """A stage that carries its frames, and has no scenes and no place in the URL."""
    return tag("rl-figure", data(pack(stage, t)), class_="rl-stage", **attributes)


def describe(lab: Lab[Any], t: Text) -> dict[str, Any]:
    """All that holds whatever the settings are."""
    labelled = [*t.names_under("controls"), *Text("kit").names_under("controls")]
    facts = lab.facts()
    return {
        "folder": lab.folder,
        "language": t.language,
        "text": t.shared("stage"),
        "names": sorted({*labelled, *(name for c in lab.controls for name in c.url_names())}),
        "prediction": lab.prediction and _prediction(lab, t),
        "scenes": [
            {"name": name, "label": t(f"scenes.{name}"), "query": lab.scene_query(name)}
            for name in lab.scenes
        ],
        "story": [
            {
                "words": prose(t(f"story.{name}", **facts), t.language),
                "query": step.query,
                "panels": step.panels,
                "controls": step.controls,
                "rows": labels(step.numbers, t),
                "without": labels(step.without, t),
                "caption": step.caption,
            }
            for name, step in lab.story.items()
        ],
        "controls": [
            control.describe(t) | {"default": token(getattr(lab.defaults, control.name))}
            for control in lab.controls
        ],
    }


def labels(keys: Sequence[str], t: Text) -> list[str]:
    return [t(key) if key in t else key for key in keys]


def _prediction(lab: Lab[Any], t: Text) -> dict[str, Any]:
    dice = Random(lab.folder)  # one order for the whole room, in both languages
    options = sorted(sorted(t.names_under("predict.options")), key=lambda _: dice.random())
    return {
        "scene": list(lab.scenes).index(lab.prediction or ""),
        "question": t("predict.question"),
        "options": [{"label": t(f"predict.options.{o}"), "right": o == "right"} for o in options],
        "answer": t("predict.answer"),
    }
