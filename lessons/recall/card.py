"""One question: what its buttons do, and how it looks."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import Any

from lessons.kit import Stage, Text
from lessons.kit.markup import Content, Html, code, inline, joined, markdown, notice, tag
from lessons.kit.stage import figure_html
from lessons.recall.attempt import HINTS, LONGEST_ANSWER, Attempt
from lessons.recall.keeping import backup_offer
from lessons.recall.progress import Grade, Progress, Review
from lessons.recall.tasks import Numeric, Select
from lessons.recall.view import Event, Turn, button

GRADES: tuple[Grade, ...] = ("A", "B", "C")
CARD = '[data-testid="question"]'


def act(attempt: Attempt, event: Event | None) -> Progress:
    """Gives what to add to the learner's progress."""
    if not event or event.on != attempt.seed:
        return Progress()
    match event.action:
        case "check":
            attempt.answer(attempt.meant(event.fields.get(attempt.field)))
        case "pass":
            attempt.pass_()
        case "hint":
            attempt.hint()
        case "reveal":
            attempt.reveal()
        case "A" | "B" | "C" if attempt.revealed:
            attempt.own_grade = event.action
        case _:
            return Progress()
    return record(attempt, event)


def record(attempt: Attempt, event: Event) -> Progress:
    """From the first try on, so that walking away from a miss still counts."""
    if not attempt.tries:
        return Progress()
    attempt.began = attempt.began or (event.day, event.at)
    return Progress(reviews=(Review(attempt.id, *attempt.began, attempt.grade, event.at),))


def card_html(attempt: Attempt, turn: Turn, progress: Progress, heading: Content = None) -> Html:
    t, on, done = Text("recall", turn.language), attempt.seed, attempt.revealed
    buttons = not done and [
        button(t("check"), "check", on, class_="rl-primary"),
        not attempt.tries and button(t("pass"), "pass", on),
        attempt.tries > 0
        and attempt.hints < HINTS
        and button(t(f"hint.{attempt.hints}"), "hint", on),
        attempt.tries > 0 and button(t("reveal"), "reveal", on),
    ]
    return box(
        attempt,
        heading,
        prompt_html(attempt, turn.language),
        field_html(attempt, turn),
        tag("div", buttons, class_="rl-buttons"),
        outcome_html(attempt, turn.language, progress),
        done and backup_offer([attempt.id], progress, turn.today, turn.language),
    )


def box(attempt: Attempt, *content: Content) -> Html:
    return tag(
        "div",
        content,
        class_="rl-box rl-card",
        data_testid="question",
        data_key=attempt.seed,
        tabindex=-1,
    )


def prompt_html(attempt: Attempt, language: str) -> Html:
    task, words = attempt.task, Text(attempt.lesson.folder, language)
    return tag(
        "div",
        markdown(attempt.words("prompt", language)),
        task.code and code(task.code),
        task.plot and figure_html(Stage([], [task.plot(words)]), words),
        class_="rl-prompt",
    )


def field_html(attempt: Attempt, turn: Turn) -> Html:
    t, name, done = Text("recall", turn.language), attempt.field, attempt.revealed
    label = t(attempt.instruction)
    if isinstance(attempt.task, Select):
        return tag("fieldset", tag("legend", label), _options(attempt, attempt.task, t))
    common: dict[str, Any] = {
        "name": name,
        "maxlength": LONGEST_ANSWER,
        "readonly": done,
        "autocomplete": "off",
    }
    if isinstance(attempt.task, Numeric):
        field = joined(tag("input", type="text", **common), attempt.task.percent and " %")
    else:
        field = tag("textarea", rows=4, **common)
    # The field keeps whatever was typed last, which may not be what was marked.
    differs = done and (attempt.given or "") != turn.fields.get(name, "")
    return joined(
        tag("label", tag("span", label), field, class_="rl-field"),
        differs and tag("p", t("yours", answer=attempt.given or "–"), class_="rl-given"),
    )


def _options(attempt: Attempt, task: Select, t: Text) -> Iterator[Html]:
    done, options = attempt.revealed, attempt.lettered_options(t.language)
    for letter, (name, words) in zip(ascii_lowercase, options.items(), strict=False):
        chosen, right = done and name == attempt.given, done and name == task.right
        radio = tag(
            "input", type="radio", name=attempt.field, value=letter, disabled=done, checked=chosen
        )
        verdict = (right and tag("small", "✓ ", t("right_option"), class_="rl-right")) or (
            chosen and tag("small", "✗ ", t("your_option"), class_="rl-wrong")
        )
        yield tag("label", radio, tag("span", inline(words), " ", verdict), class_="rl-option")


def outcome_html(attempt: Attempt, language: str, progress: Progress) -> Html:
    t, parts = Text("recall", language), list[Content]()
    if attempt.slip:
        slip = t("slip", text=attempt.words(f"slips.{attempt.slip}", language))
        parts.append(notice("warning", markdown(slip)))
    elif attempt.feedback:
        kinds = {"right": "success", "wrong": "warning", "missed": "warning"}
        parts.append(notice(kinds.get(attempt.feedback, "info"), t(f"feedback.{attempt.feedback}")))
    for level in range(attempt.hints):
        parts.append(notice("info", markdown(attempt.words(f"hints.{level}", language))))
    if attempt.revealed:
        parts.append(solution_html(attempt, language))
    if attempt.slip or attempt.revealed:
        scene = attempt.task.slip_scenes.get(attempt.slip or "", attempt.task.scene)
        name = Text(attempt.lesson.folder, language)(f"scenes.{scene}")
        link = tag("a", t("see", scene=name), href=attempt.lesson.scene_link(scene, lang=language))
        parts.append(tag("p", link, class_="rl-screen-only"))
    return joined(
        tag("div", parts, class_="rl-outcome", role="status", tabindex=-1),
        attempt.revealed and _grade_html(attempt, progress, t),
    )


def solution_html(attempt: Attempt, language: str) -> Html:
    t, parts = Text("recall", language), ("worked", "conditions")
    return joined(markdown(t(part, text=attempt.words(part, language))) for part in parts)


def _grade_html(attempt: Attempt, progress: Progress, t: Text) -> Html:
    if not any(
        (r.question, (r.day, r.at)) == (attempt.id, attempt.began) for r in progress.reviews
    ):
        return tag("p", t("grades.practice"), class_="rl-small")
    buttons = (
        button(t(f"grades.{g}"), g, attempt.seed, aria_pressed=str(g == attempt.grade).lower())
        for g in GRADES
    )
    legend = tag("legend", t("grades.label"))
    return tag("fieldset", legend, tag("div", buttons, class_="rl-buttons"), class_="rl-grades")
