import contextlib
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from starlette.formparsers import MultiPartParser
from streamlit.testing.v1 import AppTest

from lessons.kit import Text
from lessons.kit.payload import pack
from lessons.your_data import figures
from lessons.your_data.script import script
from regcore import study
from regcore.data import read_table
from regcore.data.tables.limits import MOST_BYTES

PAGE = Path(__file__).parents[3] / "pages" / "your_data.py"


def table(n=60):
    a, b, noise = np.random.default_rng(0).normal(size=(3, n))
    return pd.DataFrame({"a": a, "b": b, "y": a + noise})


def csv(frame):
    return frame.to_csv(index=False).encode()


def opened(content=None, name="mine.csv", language="en"):
    app = AppTest.from_file(str(PAGE), default_timeout=60)
    app.query_params["lang"] = language
    app.run()
    if content is not None:
        app.file_uploader[0].set_value((name, content, "text/csv")).run()
    assert not app.exception
    return app


def box(app, label):
    return next(each for each in app.selectbox if each.label == label)


def test_it_opens_with_a_result_and_a_rerun_refits_nothing(monkeypatch):
    app = opened()
    assert len(app.table[0].value) == 3
    assert not app.warning
    for step in ("design_of", "validate", "open_sealed", "collinearity", "selection_frequencies"):
        monkeypatch.setattr(study, step, None)
    monkeypatch.setattr(figures, "stage", None)
    assert not app.run().exception
    assert MultiPartParser.spool_max_size > MOST_BYTES


def test_a_second_look_at_the_test_is_pointed_out():
    app = opened()
    box(app, "Penalty").set_value("group_lasso").run()
    assert "under 2 settings" in app.warning[0].value


@pytest.mark.parametrize(("name", "note"), [("macro", "horizon of 4"), ("longley", "shuffled")])
def test_the_other_bundled_tables(name, note):
    app = opened()
    box(app, "Or try a bundled table").set_value(name).run()
    assert not app.error
    assert note in app.text[0].value


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b,y\n", "header"),
        (b"\x89PNG\r\n\x1a\n" + bytes(64), "picture|image"),
        (csv(table(4)), "Too few rows"),
        (csv(table().assign(y=3)), "constant"),
        (csv(table().assign(y=list("pqr") * 20)), "is text"),
        (csv(table().assign(a=1e200 * table().a)), "too extreme"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_a_message_and_the_page_stays_usable(content, cause):
    app = opened(content)
    assert any(word in app.error[0].value for word in cause.split("|"))
    app.file_uploader[0].set_value(("good.csv", csv(table()), "text/csv")).run()
    assert not app.error
    assert len(app.table) == 1


def test_a_chinese_reader_meets_no_english():
    app = opened(language="zh")
    days = pd.to_datetime(["2020-01-13", "2020-01-14", "2020-01-15"] * 20)
    for content, cause in [
        (b"", "是空的"),
        (b"a,b,y\n", "只有表头"),
        (b"\x89PNG\r\n\x1a\n" + bytes(64), "图片"),
        (csv(table().assign(y=list("pqr") * 20)), "是文本"),
        (csv(table().assign(y=3)), "是常数"),
        (csv(table().assign(y=np.nan)), "全是缺失值"),
        (csv(table().assign(a=np.nan, b=1)), "没有可用的特征"),
        (csv(table(4)), "行数太少"),
        (csv(table().assign(d=days)), "日期太少"),
        (csv(table().assign(y=[1] + [0] * 59)), "只有一个类别"),
        (csv(table().assign(a=1e200 * table().a)), "过大或过小"),
    ]:
        app.file_uploader[0].set_value(("mine.csv", content, "text/csv")).run()
        assert cause in app.error[0].value
        shown = " ".join(each.value for each in [*app.error, *app.text])
        assert not re.search(r"\b[a-z]{3,}", shown)


def test_a_faulty_first_sheet_leaves_the_others_on_offer():
    with pd.ExcelWriter(content := io.BytesIO(), engine="openpyxl") as book:
        table().to_excel(book, sheet_name="stray", index=False)
        book.sheets["stray"]["XFD1"] = 1
        table().to_excel(book, sheet_name="good", index=False)
    app = opened(content.getvalue(), "book.xlsx")
    assert "stray cell" in app.error[0].value
    box(app, "Sheet").set_value("good").run()
    assert (len(app.error), len(app.table)) == (0, 1)


def test_an_empty_column_is_named():
    assert "void" in opened(csv(table().assign(void=np.nan))).text[0].value


def test_two_values_bring_logistic_loss():
    app = opened(csv(table().assign(y=np.where(table().a > 0, "up", "down"))))
    assert "Test log-loss" in app.table[0].value
    assert "separate the two classes" in app.info[0].value


def test_ambiguous_dates_are_asked_about():
    days = [f"{d:02}/{m:02}/2020" for m in range(1, 7) for d in range(1, 11)]
    app = opened(csv(table().assign(day=days)))
    assert not app.table
    box(app, "Does the day or the month come first?").set_value(True).run()
    assert "final period" in app.text[0].value


def test_a_sheet_can_be_chosen():
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        table(4).to_excel(book, sheet_name="few", index=False)
        table().to_excel(book, sheet_name="many", index=False)
    app = opened(content.getvalue(), "book.xlsx")
    assert app.error
    assert len(box(app, "Sheet").set_value("many").run().table) == 1


@pytest.mark.parametrize("loss", ["squared", "logistic"])
@pytest.mark.parametrize("penalty", ["lasso", "ridge", "elastic_net"])
def test_the_script_agrees_with_scikit_learn(penalty, loss, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = table().rename(columns={"a": "'''); raise SystemExit # {x}\\"})
    Path("it's.csv").write_bytes(csv(frame.assign(y=(frame.y > 0).astype(int))))
    plan = study.Plan("y", tuple(read_table("it's.csv").frame)[:2], penalty=penalty, loss=loss)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(script("it's.csv", {}, plan, "min"), names := {})
    assert names["plan"] == plan
    assert names["error"] == pytest.approx(names["outcome"].errors["chosen"], rel=1e-5)


def test_two_thousand_columns_make_a_small_stage():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2001))).rename(columns=str)
    plan, t = study.Plan("0", tuple(frame)[1:], penalty="ridge"), Text("your_data")
    stage = figures.stage(study.validate(study.design_of(frame, plan)), "min", t)
    assert len(pack(stage, t)) < 500_000
    assert "40 of 2000" in stage.panels[0].title
