"""The plan that a table starts from. Where a wrong guess could leak, it takes the safe side."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from regcore.data import Table
from regcore.study import names, roles
from regcore.study.columns import is_date, is_text, numbers, subjects
from regcore.study.design import require_columns
from regcore.study.horizon import horizon_of
from regcore.study.identities import restating
from regcore.study.names import says
from regcore.study.plan import Plan
from regcore.study.splits import FEWEST_SUBJECTS
from regcore.study.timeline import ordered


@dataclass(frozen=True)
class Suggestion:
    plan: Plan
    left_out: dict[str, str]  # each column with no part in the plan, and why


def suggest(table: Table | pd.DataFrame, **chosen: Any) -> Plan:
    """Choose target, time, subject, horizon and features.

    Any field of `Plan` may be given, and the rest follow from it. The horizon is None if the
    target looks ahead by an unknown time; `design_of` then asks for it.
    """
    return suggestion(table, **chosen).plan


def suggestion(table: Table | pd.DataFrame, **chosen: Any) -> Suggestion:
    frame, ids = (table.frame, table.id_columns) if isinstance(table, Table) else (table, ())
    blank: dict[str, Any] = {"target": None, "features": ()}
    plan = Plan(**blank | chosen)
    require_columns(frame, plan)
    kinds = {name: _kind(name, frame[name], ids) for name in frame.columns if name != plan.target}
    clocks = [name for name, kind in kinds.items() if kind == "time" and name != plan.asset]
    codes = [name for name, kind in kinds.items() if kind == "code" and name != plan.date]

    # Each helps to find the other: a subject's date of birth never changes, and an asset appears
    # once in a period.
    named = [name for name in codes if names.names_subject(name) or says(name, names.ID)]
    likely = chosen["asset"] if "asset" in chosen else roles.best_subject(frame[named], named, None)
    date = chosen["date"] if "date" in chosen else roles.best_date(frame, clocks, likely)
    others = frame[[name for name in frame.columns if name in kinds or name == date]]
    within = () if date is None else chosen.get("within", roles.finer_parts(others, date))
    # A choice that tells no time stays in the plan, for `design_of` to explain.
    timed = date is not None and all(ordered(frame[name]) is not None for name in (date, *within))
    asset = chosen.get("asset")
    if "asset" not in chosen:
        asset = roles.best_subject(others, codes, date if timed else None)

    target = chosen.get("target") or _target(frame, kinds, {date, asset, *within})
    if "date" not in chosen and asset is not None and frame[asset].nunique() >= FEWEST_SUBJECTS:
        # With one answer for each subject, its past would give its future away.
        fixed = roles.is_fixed(numbers(frame[target]), subjects(frame[asset]))
        date, within = (None, ()) if fixed else (date, within)
    plan = replace(plan, target=target, date=date, asset=asset, within=within)
    if "horizon" not in chosen and (timed or date is None):
        plan = replace(plan, horizon=horizon_of(frame, plan))
    if "loss" not in chosen and frame[target].nunique() == 2:
        plan = replace(plan, loss="logistic")
    if "features" in chosen:
        return Suggestion(plan, {})

    free = [name for name in kinds if name not in (target, date, asset, *within)]
    left_out = {
        name: kinds[name]
        for name in free
        if kinds[name] in ("code", "flag", "forward") or is_date(frame[name])
    }
    free = [name for name in free if name not in left_out]
    left_out |= dict.fromkeys(restating(frame, target, free), "identity")
    return Suggestion(replace(plan, features=tuple(n for n in free if n not in left_out)), left_out)


def _kind(name: str, column: "pd.Series[Any]", ids: tuple[str, ...]) -> str:
    if says(name, names.FORWARD) and not is_date(column):
        return "forward"
    if roles.tells_time(name, column):
        return "time"
    if name in ids or roles.is_code(name, column):
        return "code"
    return "flag" if says(name, names.SPLIT_FLAG) and column.nunique() <= roles.MANY else "measure"


def _target(frame: pd.DataFrame, kinds: dict[str, str], taken: set[str | None]) -> str:
    """One named as the target; else the last that looks ahead; else the last that can be fitted."""

    def can_be_fitted(name: str) -> bool:
        if kinds[name] not in ("measure", "forward") or name in taken:
            return False
        count = frame[name].nunique()
        return count == 2 if is_text(frame[name]) else count > 1

    last_first = list(kinds)[::-1]
    ahead = [
        name
        for name in last_first
        if kinds[name] == "forward" and (names.span(name) or says(name, names.RETURN))
    ]
    named = (name for name in kinds if says(name, names.TARGET) and name not in taken)
    fitting = filter(can_be_fitted, ahead + last_first)
    return next(named, None) or next(fitting, last_first[0])
