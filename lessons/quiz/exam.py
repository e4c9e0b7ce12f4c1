"""A mock exam: the same paper for everyone with the link, on screen or in print."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from lessons import catalog
from lessons.kit import Text
from lessons.kit.markup import Content, Html, joined, markdown, notice, tag
from lessons.quiz.bank import paper
from lessons.recall.attempt import Attempt
from lessons.recall.card import (
    CARD,
    act,
    box,
    field_html,
    outcome_html,
    prompt_html,
    record,
    solution_html,
)
from lessons.recall.keeping import backup_offer
from lessons.recall.progress import Progress
from lessons.recall.tasks import Explain, Numeric, Select
from lessons.recall.view import Event, Reply, Turn, button

Form = Literal["screen", "sheet", "key"]
FORMS: tuple[str, ...] = get_args(Form)
PAPERS = tuple(str(number) for number in range(1, 21))


def chapters(t: Text) -> dict[str, str]:
    return {name: t(f"chapters.{name}") for name in catalog.CHAPTERS} | {"all": t("everything")}


class Script(Struct):
    """A paper that has been handed in, or that the learner has tried to hand in."""

    attempts: Annotated[list[Attempt], Meta(min_length=1, max_length=100)]
    blank: bool = False  # and waiting for the learner to confirm it

    @property
    def marked(self) -> bool:
        return all(attempt.revealed for attempt in self.attempts)


class Sitting(Turn, kw_only=True):
    chapter: str
    paper: str
    form: Form = "screen"
    state: Script | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.chapter not in chapters(Text("quiz")) or self.paper not in PAPERS:
            raise ValueError("there is no such paper")


def exam(request: Sitting) -> Reply:
    t, event = Text("quiz", request.language), request.event
    unseen = paper(request.chapter, int(request.paper))
    script, change, focus = request.state or Script(unseen), Progress(), None
    again = bool(event and event.action == "again" and script.marked)
    if again:
        script, focus = Script(unseen), CARD
    elif event and script.marked:
        for attempt in script.attempts:
            change |= act(attempt, event)
    elif event and event.action in ("hand_in", "anyway"):
        change, focus = _hand_in(script, event)
    elif event:
        script.blank, focus = False, CARD

    names = {"chapter": chapters(t)[request.chapter], "number": request.paper}
    if request.form == "screen":
        content = _on_screen(script, request, request.progress | change, t)
    else:
        entry = _key_entry if request.form == "key" else _sheet_entry
        content = joined(
            request.form == "sheet" and tag("p", t("exam.name"), class_="rl-signature"),
            tag("p", t("exam.convention"), class_="rl-small"),
            _numbered(unseen, t, lambda attempt: entry(attempt, t)),
        )
    html = joined(tag("h2", t(f"exam.heading.{request.form}", **names)), content)
    return Reply(html, script if event else request.state, change, focus, fresh=again)


def _hand_in(script: Script, event: Event) -> tuple[Progress, str]:
    """Gives what to add to the learner's progress, and where to look."""
    answers = [(a, a.meant(event.fields.get(a.field))) for a in script.attempts]
    objections = [attempt.objection(given) for attempt, given in answers]
    for attempt, objection in zip(script.attempts, objections, strict=True):
        attempt.feedback = None if objection == "empty" else objection
    script.blank = set(objections) == {"empty"} and event.action != "anyway"
    if script.blank:
        return Progress(), '[data-key="blank"]'
    if unread := [attempt for attempt in script.attempts if attempt.feedback]:
        return Progress(), f'[name="{unread[0].field}"]'
    change = Progress()
    for attempt, given in answers:
        attempt.hand_in(given)
        change |= record(attempt, event)
    return change, '[data-key="score"]'


def _on_screen(script: Script, request: Sitting, progress: Progress, t: Text) -> Html:
    attempts, language = script.attempts, t.language
    cards = _numbered(
        attempts,
        t,
        lambda a: (
            prompt_html(a, language),
            field_html(a, request),
            outcome_html(a, language, progress),
        ),
    )
    if script.marked:
        marked = [attempt for attempt in attempts if not isinstance(attempt.task, Explain)]
        score = tag("b", t("exam.score", right=sum(a.right for a in marked), marked=len(marked)))
        in_words = any(isinstance(a.task, Explain) and a.given for a in attempts)
        return joined(
            notice(
                "info", score, " ", in_words and t("exam.self_mark"), data_key="score", tabindex=-1
            ),
            backup_offer((a.id for a in attempts), progress, request.today, language),
            cards,
            button(t("exam.again"), "again"),
        )
    if script.blank and not any(text.strip() for text in request.fields.values()):
        answers = (
            button(t("exam.carry_on"), "carry_on", class_="rl-primary"),
            button(t("exam.anyway"), "anyway"),
        )
        asking = tag("p", t("exam.blank")), tag("div", answers, class_="rl-buttons")
        question = notice("warning", asking, data_key="blank", tabindex=-1)
    else:
        question = Html()
    return joined(
        tag("p", t("exam.convention"), class_="rl-small"),
        cards,
        any(a.feedback for a in attempts) and notice("warning", t("exam.unreadable")),
        tag("p", button(t("exam.hand_in"), "hand_in", class_="rl-primary")),
        question,
    )


def _numbered(attempts: list[Attempt], t: Text, entry: Callable[[Attempt], Content]) -> Html:
    return joined(
        box(attempt, tag("h3", t("exam.question", number=number)), entry(attempt))
        for number, attempt in enumerate(attempts, 1)
    )


def _sheet_entry(attempt: Attempt, t: Text) -> Iterator[Html]:
    yield prompt_html(attempt, t.language)
    if isinstance(attempt.task, Select):
        yield markdown("  \n".join(attempt.lettered_options(t.language).values()))
    else:
        yield tag("p", Text("recall", t.language)(attempt.instruction), class_="rl-small rl-room")


def _key_entry(attempt: Attempt, t: Text) -> Iterator[Html]:
    task = attempt.task
    if isinstance(task, Select):
        yield markdown(attempt.lettered_options(t.language)[task.right])
    elif isinstance(task, Numeric):
        yield markdown(t("exam.answer", answer=task.answer, unit="%" if task.percent else ""))
    yield solution_html(attempt, t.language)
