"""When each question is due, by replaying its reviews through FSRS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from fsrs import Card, Rating, Scheduler

from lessons.recall.progress import Grade, Progress

RATINGS = {"A": Rating.Good, "B": Rating.Hard, "C": Rating.Again}
# Whole days only, since only a day's first attempt counts; no fuzz, so that a replay repeats.
SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass(frozen=True)
class Standing:
    grade: Grade
    last: date
    due: date
    recall: float  # FSRS's estimate of the chance of recalling it today


def standings(progress: Progress, today: date) -> dict[str, Standing]:
    """For each question that has been tried. Before an exam, no wait exceeds half the time left."""
    cards, latest = dict[str, Card](), {}
    for review in progress.reviews:  # in order of day
        card = cards.get(review.question) or Card(card_id=0)
        cards[review.question] = SCHEDULER.review_card(
            card, RATINGS[review.grade], _noon(review.day)
        )[0]
        latest[review.question] = review
    exam, result = progress.exam.day if progress.exam else None, {}
    for question, card in cards.items():
        last, due = latest[question].day, card.due.date()
        if exam and exam >= today:
            due = min(due, last + timedelta(max(1, (exam - last).days // 2)))
        recall = SCHEDULER.get_card_retrievability(card, _noon(max(today, last)))
        result[question] = Standing(latest[question].grade, last, due, recall)
    return result


def in_study_order(
    questions: Sequence[str], known: Mapping[str, Standing], today: date
) -> list[str]:
    """What is due, weakest first; then new questions in the order given; then the rest."""

    def priority(question: str) -> tuple[int, int, float]:
        standing = known.get(question)
        if standing is None:
            return 1, 0, 0
        stage = 0 if standing.due <= today else 3 if standing.last >= today else 2
        return stage, "CBA".index(standing.grade), standing.recall

    return sorted(questions, key=priority)


def _noon(day: date) -> datetime:
    return datetime.combine(day, time(12), UTC)
