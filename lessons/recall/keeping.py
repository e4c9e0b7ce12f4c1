"""What the page says about keeping progress: trouble with storage, and the offer of a backup."""

from collections.abc import Iterable
from datetime import date

from lessons.kit import Text
from lessons.kit.markup import Html, notice, tag
from lessons.recall.progress import Progress
from lessons.recall.schedule import standings

LONG_WAIT = 7  # days; Safari erases what a site has stored after as many without a visit


def export_button(language: str) -> Html:
    return tag("button", Text("recall", language)("export"), type="button", data_export=True)


def storage_html(language: str) -> Html:
    t = Text("recall", language)
    troubles = (
        notice(
            "warning",
            tag("p", t(f"store.{name}")),
            export_button(language),
            data_trouble=name,
            hidden=True,
        )
        for name in ("blocked", "unreadable")
    )
    return tag("rl-storage", troubles, role="alert", data_script="recall/web/keeping.js")


def backup_offer(questions: Iterable[str], progress: Progress, today: date, language: str) -> Html:
    """Empty unless the soonest review of these questions is a long way off."""
    names = set(questions)
    theirs = tuple(review for review in progress.reviews if review.question in names)
    known = standings(Progress(reviews=theirs, exam=progress.exam), today)
    days = min(((each.due - today).days for each in known.values()), default=0)
    if days < LONG_WAIT:
        return Html()
    words = Text("recall", language)("backup", days=days)
    return notice("info", tag("p", words), export_button(language), data_key="backup")
