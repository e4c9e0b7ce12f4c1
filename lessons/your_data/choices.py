"""The reader's choices. Whatever they have not chosen is `study.suggest`'s."""

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import filterfalse
from typing import Any

import streamlit as st

from lessons.your_data.reading import Source
from lessons.your_data.session import Desk
from regcore.study import PENALTIES, RULES, Plan
from regcore.study.defaults import Suggestion, suggestion

COLUMN_ROLES = ("target", "date", "asset")
FOLLOWERS = {"target": ("horizon", "loss"), "date": ("within",)}  # are suggested anew after it


def suggested(source: Source, desk: Desk) -> Suggestion:
    chosen, names = desk.work.chosen, {None, *source.table.frame.columns}
    given = {f.name: chosen[f.name] for f in fields(Plan) if f.name in chosen}
    # A file that was read anew may have lost a column.
    given = {k: v for k, v in given.items() if k not in COLUMN_ROLES or v in names}
    if not names.issuperset(given.get("within", ())):
        del given["within"]
    given.pop("penalty", None)  # nothing follows from it
    inputs = (source.key, *sorted(given.items()))
    return desk.result("plan", inputs, lambda _: suggestion(source.table, **given))


def show_roles(source: Source, plan: Plan, desk: Desk) -> tuple[Plan, str]:
    """Returns the plan and the rule for λ."""
    t, chosen, frame = desk.t, desk.work.chosen, source.table.frame
    names = list(frame.columns)
    row = st.container(horizontal=True, vertical_alignment="bottom")

    def edit(name: str, value: Any, convert: Any = lambda value: value) -> Any:
        def save(new: Any) -> None:
            chosen[name] = convert(new)
            for follower in FOLLOWERS.get(name, ()):
                chosen.pop(follower, None)

        return desk.edit(name, value, save)

    def column(name: str) -> None:
        row.selectbox(
            t(f"choose.{name}"),
            [None, *names],
            format_func=lambda option: t("choose.none") if option is None else option,
            placeholder=t("choose.none"),
            help=t(f"choose.{name}_help"),
            **edit(name, getattr(plan, name)),
        )

    def option(name: str, options: Sequence[str], value: str) -> str:
        labels = {each: t(f"options.{name}.{each}") for each in options}
        keywords = edit(name, value) | {"help": t(f"choose.{name}_help")}
        row.selectbox(t(f"choose.{name}"), options, 0, labels.__getitem__, **keywords)
        return value

    row.selectbox(
        t("choose.target"), names, help=t("choose.target_help"), **edit("target", plan.target)
    )
    if plan.loss == "logistic" or "loss" in chosen:
        option("loss", ("logistic", "squared"), plan.loss)
    column("date")
    if plan.within or "within" in chosen:
        keywords = edit("within", list(plan.within), tuple)
        row.multiselect(t("choose.within"), names, placeholder=t("choose.none"), **keywords)
    column("asset")
    if plan.date is not None or plan.horizon != 1 or "horizon" in chosen:
        keywords = edit("horizon", plan.horizon)
        row.number_input(t("choose.horizon"), 1, None, None, help=t("choose.lag"), **keywords)
    penalty = option("penalty", PENALTIES, chosen.get("penalty", plan.penalty))
    return replace(plan, penalty=penalty), option("rule", RULES, chosen.get("rule", RULES[0]))


def show_features(source: Source, found: Suggestion, desk: Desk) -> tuple[str, ...]:
    t, chosen, plan = desk.t, desk.work.chosen, found.plan
    roles = {plan.target, plan.date, plan.asset, *plan.within}
    names = [name for name in source.table.frame.columns if name not in roles]
    modes = {mode: t(f"choose.{mode}") for mode in ("except", "only")}
    mode = chosen.get("mode", "except")
    keywords = desk.edit("mode", mode)
    st.radio(t("choose.features"), list(modes), 0, modes.__getitem__, horizontal=True, **keywords)

    # Only the reader's own changes are kept, so that the rest can follow a new target.
    changes: dict[str, bool] = chosen.setdefault(f"picked-{mode}", {})
    usual = found.left_out if mode == "except" else {}
    picked = [name for name in names if changes.get(name, name in usual)]

    def save(new: list[str]) -> None:
        changes.update({name: name in new for name in {*new} ^ {*picked}})

    st.multiselect(
        modes[mode],
        names,
        placeholder=t("choose.columns"),
        label_visibility="collapsed",
        **desk.edit(mode, picked, save),
    )
    return tuple(picked if mode == "only" else filterfalse(set(picked).__contains__, names))
