"""The numbers and the caption beside the plots of one column."""

import numpy as np

from lessons.kit import Numbers, Row, Slider, Text, Words, by, num, pick
from lessons.soft_threshold.experiment import CS, L1_SHARE, LAMS, OneColumn

Sliders = tuple[Slider, Slider]  # c and λ


def numbers(result: OneColumn, both: Sliders, t: Text) -> list[Numbers]:
    def case(name: str, sign: int) -> Row:
        holds = by(both, np.sign(result.coefs["lasso"]) == sign)
        return Row(t(f"cases.{name}"), [pick(holds, ["", t("cases.holds")])])

    slopes = [
        Row("s = xᵀx/n", [num(result.s)]),
        Row(t("numbers.left"), [num(by(both, result.left.round(2)), ".2f")]),
        Row(t("numbers.right"), [num(by(both, result.right.round(2)), ".2f")]),
    ]
    coefs = [
        Row(t(f"numbers.{method}", a=L1_SHARE), [num(by(both, values), ".3f")], method)
        for method, values in result.coefs.items()
    ]
    return [
        Numbers([case("above", 1), case("between", 0), case("below", -1)]),
        Numbers(slopes),
        Numbers(coefs, ["", t("coefficient")]),
    ]


def caption(result: OneColumn, both: Sliders, t: Text) -> Words:
    (c, lam), beta = both, result.coefs["lasso"]
    cases = {
        "no_penalty": np.broadcast_to(LAMS == 0, beta.shape),
        "no_pull": np.broadcast_to(CS[:, None] == 0, beta.shape),
        "above": beta > 0,
        "below": beta < 0,
        "edge": (result.left == 0) | (result.right == 0),
        "zero": beta == 0,
    }
    fields = {
        "c": c,
        "lam": lam,
        "size": by(c, np.abs(CS)),
        "beta": num(by(both, beta), ".3f"),
        "ridge": num(by(both, result.coefs["ridge"]), ".3f"),
    }
    return t.first_true(both, "caption", cases, **fields)


def net_caption(result: OneColumn, both: Sliders, t: Text) -> Words:
    c, lam = both
    return t.live(
        "caption.elastic_net",
        a=L1_SHARE,
        c=c,
        cut=by(lam, LAMS * L1_SHARE),
        divisor=by(lam, result.s + LAMS * (1 - L1_SHARE)),
        beta=num(by(both, result.coefs["elastic_net"]), ".3f"),
    )
