"""What a link should open, and what a tab shows."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Page

from lessons import catalog
from lessons.ask import ask
from lessons.kit import Text
from lessons.kit.controls import Choice, Toggle, token
from lessons.kit.stage import labels
from scripts.screen import Screen

SEEN = Path(__file__).with_name("seen.js").read_text("utf-8")


def folder_of(link: str) -> str:
    return urlsplit(link).path.strip("/").replace("-", "_") or "home"


def query_of(link: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(link).query))


def place_of(link: str) -> str:
    """Links to one place show the same note and questions."""
    query = {"mode": "review", "paper": "1"} | query_of(link)
    folder = folder_of(link)
    paper = query["paper"] if query["mode"] == "exam" else ""
    return f"{query['mode']} {paper}" if folder == "quiz" else folder


def seen(page: Page) -> dict[str, Any]:
    return dict(page.evaluate(SEEN))


@lru_cache(maxsize=20)
def expected(link: str, usual_language: str) -> dict[str, Any]:
    """Computed by Python alone, with none of the browser's code."""
    folder, query = folder_of(link), query_of(link)
    t = Text(folder, query.get("lang", usual_language))
    page = {
        "title": [t("title")],
        "tab": f"{t('name')} · {t('app')}",
        "language": t.language,
        "presenting": query.get("present") == "1",
        "away": False,
        "failure": [],
        "busy": False,
    }
    if folder == "conventions":
        request = {"kind": "convert", "language": t.language, "query": query}
        page["converter"] = json.loads(ask(json.dumps(request)))["fields"]
    if folder not in catalog.LABS:
        return page
    lab = catalog.lab(folder)
    screen = Screen(lab, query, t.language)
    step = lab.step(query)
    veiled = bool(lab.prediction) and query.get("predict") == "1" and not step
    rows = [row for row in screen.rows if not step or row[0] in labels(step.numbers, t)]
    shown = step.controls if step else [*screen.frame, *(c.name for c in lab.controls)]
    return (
        page
        | {
            "numbers": [[label, *cells] for label, cells in rows],
            "caption": screen.caption,
            "step": list(lab.story.values()).index(step) if step else -1,
            "sliders": {name: at for name, at in screen.frame.items() if name in shown},
            "controls": {
                control.name: token(getattr(screen.settings, control.name))
                for control in lab.controls
                if isinstance(control, Choice | Toggle) and lab.applies(control, screen.settings)
                if control.name in shown
            },
            "veiled": veiled,
            "verdict": bool(lab.prediction) and "predicted" in query and not veiled,
        }
        | ({} if veiled else {"plots": len(step.panels if step else screen.stage.panels)})
    )


def differences(wanted: dict[str, Any], found: dict[str, Any]) -> list[str]:
    return [
        f"{name}: {found.get(name)!r}, and not {value!r}"
        for name, value in wanted.items()
        if found.get(name) != value
    ]
