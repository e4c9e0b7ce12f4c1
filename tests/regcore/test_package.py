import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_importing_loads_no_app_library():
    code = "import sys, regcore, regcore.data; print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert {"regcore", "streamlit", "plotly", "pandas", "sklearn"} & {*output.split()} == {
        "regcore"
    }


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_manual_prints_what_its_comments_say(capsys, page):
    manual = (ROOT / page).read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL))
    promised = re.findall(r"print\(.*\)  # (.*)", code)
    exec(code, {})
    assert promised
    assert capsys.readouterr().out.splitlines() == promised
