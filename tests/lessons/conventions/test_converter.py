import html
import json
import re
import shutil
import subprocess
from random import Random

import pytest

from lessons.ask import BadRequest, ask
from lessons.conventions.calls import IN_R
from lessons.conventions.entry import LIBRARIES, NUMBERS

OPENING = {"from": "regcore", "to": "sklearn.Ridge", "value": "0.1", "mix": "0", "n": "80"}
OPENING |= {"y_sd": "2"}


def converted(query, language="en"):
    return json.loads(ask(json.dumps({"kind": "convert", "query": query, "language": language})))


def text_in(markup, name):
    return html.unescape(re.sub("<.*?>", "", re.search(f"<{name}>.*?</{name}>", markup, re.S)[0]))


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?\d[\d.e-]*", text.replace("−", "-"))]


@pytest.mark.parametrize("query", [{}, {"mix": "0.3", "n": "333", "y_sd": "7"}, {"n": "2"}])
@pytest.mark.parametrize("target", LIBRARIES)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")  # with no L1 part
def test_the_pasted_call_prints_the_slopes_shown(target, query, capsys):
    parts = converted({"to": target, "value": "0.02", **query})["parts"]
    if "mix" in query and target in ("sklearn.Ridge", "sklearn.Lasso", "MASS.lm.ridge"):
        assert (parts["call"], "only" in parts["answer"]) == ("", True)
        return
    source, shown = text_in(parts["call"], "code"), numbers_in(text_in(parts["call"], "strong"))
    if target not in IN_R:
        exec(source, {})
        printed = capsys.readouterr().out
    elif shutil.which("Rscript"):
        run = subprocess.run(["Rscript", "-"], input=source, capture_output=True, text=True)
        if "there is no package" in run.stderr:
            pytest.skip(run.stderr)
        printed = run.stdout.removeprefix("[1]")
    else:
        pytest.skip("R is not installed")
    assert len(shown) == 3
    assert any(shown)
    assert numbers_in(printed) == pytest.approx(shown, abs=1.1e-4)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("side", ["from", "to"])
def test_any_one_choice_from_the_opening_state_gives_a_call(side, library):
    assert "print" in converted({side: library})["parts"]["call"]


@pytest.mark.parametrize(("given", "used"), [("80.5", 81), ("200.0", 200), ("0.2", 80)])
def test_the_n_shown_is_the_n_used(given, used):
    reply = converted({"n": given})
    assert reply["fields"]["n"] == str(used)
    assert f"alpha={used / 10:g}<" in reply["parts"]["answer"]
    assert ("whole number" in reply["parts"]["answer"]) == (float(given) != used)


@pytest.mark.parametrize("junk", ["inf", "nan", "-3", "1e99", "<b>banana"])
def test_junk_gives_the_default_and_says_so(junk):
    reply = converted(dict.fromkeys(OPENING, junk))
    assert reply["fields"] == OPENING
    assert reply["parts"]["answer"].count("is used") == len(NUMBERS)


def test_a_request_of_the_wrong_shape_is_refused():
    with pytest.raises(BadRequest):
        converted({"n": [1]})


@pytest.mark.parametrize("seed", range(60))
def test_what_the_fields_show_gives_the_same_answer_even_at_the_extremes(seed):
    dice, language = Random(seed), ("en", "zh")[seed % 2]
    query = {side: dice.choice([*LIBRARIES]) for side in ("from", "to")}
    query |= {key: dice.choice(["0", "1e-320", "1e-12", "0.5", "1", "1e12"]) for key in NUMBERS}
    reply = converted(query, language)
    again = converted(reply["fields"], language)
    assert (again["fields"], again["parts"]["call"]) == (reply["fields"], reply["parts"]["call"])
    assert reply["parts"]["answer"]
    assert "–" not in reply["parts"]["call"]  # how a slope that is not a number is written
