"""What a column's name says about it. All the vocabulary of `suggest` is here."""

import re
from dataclasses import dataclass

DAYS = {"d": 1.0, "w": 7.0, "m": 365.25 / 12, "q": 365.25 / 4, "y": 365.25}
_UNITS = {
    "d": "d|days?|日|天",
    "w": "w|wks?|weeks?|周",
    "m": "m|mos?|mths?|months?|个月|月",
    "q": "q|qtrs?|quarters?|季度|季",
    "y": "y|yrs?|years?|年",
}


def _any_of(words: str, chinese: str = "", last: bool = False) -> re.Pattern[str]:
    """Whole words, or only a name's last. Chinese has no spaces, so it matches anywhere."""
    either = rf"\b(?:{'|'.join(words.split())})\b" + "".join(f"|{w}" for w in chinese.split())
    return re.compile(f"(?:{either})$" if last else either)


TARGET = re.compile(r"^(?:y|target|label|outcome|response|class|目标|标签)$")
SPLIT_FLAG = re.compile(r"^(?:is )?(?:train(?:ing)?|test|split|fold|holdout|partition)(?: set)?$")
FORWARD = _any_of(
    r"fwd\w* forward future fut next nxt ahead tomorrow lead\s\d+ t\splus\s\d+",
    "未来 远期 下一 下期 下周 下月 下季 次日 次月 明天 明年",
)
RETURN = _any_of("rets? returns? growth change chg pnl target label", "收益 涨跌 增长 标签")
PERIOD = _any_of(
    r"f?year\w{0,5} yr fy quarter qtr month mnth week wk (?:week)?day \w*date datum dt period t "
    r"(?:date)?time(?:stamp|step)? ts epoch wave season ym yq yyyy\w* jahr monat",
    "年份 年度 年月 ^年$ 季度 月份 ^月$ ^周$ ^日$ 日期 时间 时期 期数",
)
# A date that describes the subject, and not when the row was observed.
LIFE_EVENT = _any_of(
    r"birth\w* dob born geburts\w* ipo list(?:ed|ing) found(?:ed|ing) established incorporat\w* "
    r"inception built build construct\w* remod\w* renovat\w* blt hired? expir\w* maturity death",
    "出生 生日 上市 成立 建成 入职 到期",
)
DURATION = _any_of("years per since until age spent duration length")
# Finer parts of a year or a month, coarsest first, and the most that each can count to.
PARTS = (
    (re.compile(r"^(?:quarter|qtr|q|季度)$"), 4),
    (re.compile(r"^(?:month|mnth|mo|monat|月份?)(?: sold)?$"), 12),
    (re.compile(r"^(?:week|wk|周)$"), 53),
    (re.compile(r"^(?:day|日)$"), 31),
)
SUBJECT = _any_of(
    "subj(?:ect)?(?:id)? patient(?:id)? participant person individual respondent student user "
    "customer client employee household family animal mouse rat firm company stock ticker symbol "
    "asset security fund permno gvkey cusip isin sedol",
    "受试者 患者 病人 被试 用户 客户 公司 股票 证券 基金",
    last=True,
)
ID = _any_of("id uuid guid pid uid", "编号 序号", last=True)
CODE = _any_of("code no nr num number key name zip(?:code)? postcode", "代码 名称 姓名", last=True)


def words(name: object) -> str:
    """`fwdRet_20d` becomes "fwd ret 20 d"."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower().replace("+", " plus ")
    return " ".join(re.findall(r"\d+|[a-z]+|[^\W\da-z_]+", text))


def says(name: object, pattern: re.Pattern[str]) -> bool:
    return pattern.search(words(name)) is not None


def names_subject(name: object) -> bool:
    """`patient`, `patient_id` or `subject_no`; not `patient_age`."""
    return SUBJECT.search(CODE.sub("", ID.sub("", words(name))).strip()) is not None


@dataclass(frozen=True)
class Span:
    count: int
    unit: str | None  # a key of DAYS; None counts the table's own periods


def span(name: object) -> Span | None:
    """How long a stretch of time the name speaks of: `20d`, `next_year` or `t+5`."""
    text, forward = words(name), says(name, FORWARD)
    found = [
        Span(int(count or 1), unit)
        for unit, spelled in _UNITS.items()
        for count in re.findall(
            rf"(?:\b([1-9]\d{{0,2}})|\bnext|下一?|次|明) ?(?:{spelled})(?![a-z])", text
        )
    ]
    if found:
        return max(found, key=lambda each: each.count * DAYS[each.unit or "d"])
    counts = re.findall(r"\b[1-9]\d{0,2}\b", text) if forward else []
    return Span(max(map(int, counts)), None) if counts else None
