import contextlib
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from lessons.kit import Text
from lessons.kit.payload import pack
from lessons.your_data import figures, work
from lessons.your_data.script import script
from regcore import study
from regcore.data import read_table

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


def press(app, label):
    assert not next(each for each in app.button if each.label == label).click().run().exception
    return app


def scores(app):
    return press(app, "Open the test").table[0].value


def errors(app):
    """All but the one that only shows once the browser has refused a file."""
    return [each.value for each in app.error[1:]]


def said(app):
    return " ".join(each.value for each in [*app.markdown, *app.text]).replace("\\", "")


def box(app, label):
    return next(each for each in app.selectbox if each.label == label)


def test_it_opens_with_a_result_and_a_rerun_refits_nothing(monkeypatch):
    app = opened()
    assert not app.table
    assert len(scores(app)) == 3
    assert not app.warning
    for step in ("design_of", "validate", "open_sealed", "collinearity", "selection_frequencies"):
        monkeypatch.setattr(study, step, None)
    monkeypatch.setattr(figures, "stage", None)
    assert not app.run().exception


def test_a_second_look_at_the_test_is_pointed_out():
    app = opened()
    box(app, "Penalty").set_value("ridge").run()
    scores(app)
    assert not app.warning
    assert not box(app, "Penalty").set_value("group_lasso").run().table
    scores(app)
    assert "under 2 settings" in app.warning[0].value


def test_looks_follow_the_content_and_not_the_name():
    app = opened(csv(table()))
    scores(app)
    for name, frame, warnings in [("mine.csv", 2 * table(), 0), ("other.csv", table(), 1)]:
        app.file_uploader[0].set_value((name, csv(frame), "text/csv")).run()
        scores(box(app, "Penalty").set_value("ridge").run())
        assert len(app.warning) == warnings


@pytest.mark.parametrize(("name", "note"), [("macro", "horizon of 4"), ("longley", "1960 to 1962")])
def test_the_other_bundled_tables(name, note):
    app = opened()
    box(app, "Or try a bundled table").set_value(name).run()
    assert not errors(app)
    assert note in said(app)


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
    assert any(word in errors(app)[0] for word in cause.split("|"))
    app.file_uploader[0].set_value(("good.csv", csv(table()), "text/csv")).run()
    assert not errors(app)
    assert len(scores(app)) == 3


def test_a_chinese_reader_meets_no_english():
    app = opened(language="zh")
    days = pd.to_datetime(["2020-01-13", "2020-01-14", "2020-01-15", "2020-01-16"] * 15)
    for content, cause in [
        (b"", "是空的"),
        (b"a,b,y\n", "只有表头"),
        (b"\x89PNG\r\n\x1a\n" + bytes(64), "图片"),
        (csv(table().assign(y=list("pqr") * 20)), "是文本"),
        (csv(table().assign(y=3)), "是常数"),
        (csv(table().assign(y=np.nan)), "全是缺失值"),
        (csv(table().assign(a=np.nan, b=1)), "没有可用的特征"),
        (csv(table(4)), "行数太少"),
        (csv(table().assign(d=days, y=0, fwd_9d=table().y).drop(columns="y")), "日期太少"),
        (csv(table().assign(y=[1] + [0] * 59)), "较少的那一类"),
        (csv(table().assign(a=1e200 * table().a)), "过大或过小"),
    ]:
        app.file_uploader[0].set_value(("mine.csv", content, "text/csv")).run()
        assert cause in errors(app)[0]
        shown = " ".join([*errors(app), *(each.value for each in app.text[1:])])
        assert not re.search(r"\b[a-z]{3,}", shown)


def test_a_faulty_first_sheet_leaves_the_others_on_offer():
    with pd.ExcelWriter(content := io.BytesIO(), engine="openpyxl") as book:
        table().to_excel(book, sheet_name="stray", index=False)
        book.sheets["stray"]["XFD1"] = 1
        table().to_excel(book, sheet_name="good", index=False)
    app = opened(content.getvalue(), "book.xlsx")
    assert "stray cell" in errors(app)[0]
    box(app, "Sheet").set_value("good").run()
    assert (errors(app), len(scores(app))) == ([], 3)


def test_an_empty_column_is_named():
    assert "void" in said(opened(csv(table().assign(void=np.nan))))


def test_two_values_bring_logistic_loss():
    app = opened(csv(table().assign(y=np.where(table().a > 0, "up", "down"))))
    assert "Test log-loss" in scores(app)
    assert "separate the two classes" in app.info[0].value


def test_ambiguous_dates_are_asked_about():
    days = [f"{d:02}/{m:02}/2020" for m in range(1, 7) for d in range(1, 11)]
    app = opened(csv(table().assign(day=days)))
    assert not app.table
    box(app, "Does the day or the month come first?").set_value(True).run()
    assert "forward in time by “day”" in said(app)


def test_a_sheet_can_be_chosen():
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        table(4).to_excel(book, sheet_name="few", index=False)
        table().to_excel(book, sheet_name="many", index=False)
    app = opened(content.getvalue(), "book.xlsx")
    assert errors(app)
    assert len(scores(box(app, "Sheet").set_value("many").run())) == 3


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


def test_a_target_of_unknown_horizon_gets_a_question_and_no_score():
    frame = table().rename(columns={"y": "future_return"})
    app = opened(csv(frame.assign(date=pd.bdate_range("2020-01-01", periods=60))))
    assert "How many periods" in app.info[0].value
    assert "Open the test" not in [each.label for each in app.button]
    app.number_input[0].set_value(3).run()
    assert "label horizon of 3" in said(app)
    assert len(scores(app)) == 3
    assert not app.warning


def test_a_copy_of_the_target_is_left_out_until_it_is_asked_for():
    app = opened(csv(table().assign(cents=100 * table().y)))
    assert "Left out" in app.warning[0].value
    assert float(scores(app).iloc[0, 2].strip("%")) < 80
    next(each for each in app.multiselect if "except" in each.label).set_value([]).run()
    assert "arithmetic" in app.warning[0].value
    scores(app)
    assert "almost perfect" in said(app)


def test_corrections_change_the_reading_and_can_be_undone():
    app = opened(csv(table().assign(b=[1, 2, 3, 7] * 15)))
    next(each for each in app.multiselect if "missing" in each.label).set_value(["7"]).run()
    assert app.dataframe[0].value.b.isna().sum() == 12
    box(box(app, "Read the column").set_value("b").run(), "as").set_value("text").run()
    assert "“b” became a group" in said(app)
    assert press(app, "Undo my corrections").dataframe[0].value.b.max() == 7


def test_a_change_of_language_keeps_the_table_and_every_choice():
    app = opened(csv(table()))
    box(app, "Target").set_value("b").run()
    box(app, "Penalty").set_value("ridge").run()
    before = scores(app).iloc[:, 1].tolist()
    app.query_params["lang"] = "zh"
    assert app.run().table[0].value.iloc[:, 1].tolist() == before
    assert (box(app, "目标").value, box(app, "惩罚").value) == ("b", "ridge")


def test_an_upload_beyond_the_budget_is_refused_until_there_is_room(monkeypatch):
    first = opened(csv(table(3000)))
    monkeypatch.setattr(work, "BUDGET", sum(each.claimed for each in work._held) + 1000)
    second = opened(csv(table()))
    assert "holding other readers" in errors(second)[0]
    press(first, "Remove")
    assert len(scores(press(second, "Try again"))) == 3


def test_an_abandoned_table_is_freed_and_the_page_says_so():
    app = opened(csv(table()))
    held = app.session_state["your-data-work"]
    held.is_connected, held.patience = lambda: False, 0
    work.release_abandoned()
    assert (held.data, held.claimed) == (None, 0)
    assert "no longer on the server" in app.run().warning[0].value
    assert not app.header
