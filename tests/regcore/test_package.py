import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_fitting_and_every_lesson_run_with_numpy_alone():
    program = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "plotly", "pyarrow", "sklearn", "streamlit"]))
from lessons import bodies, catalog
from lessons.kit import Text
for folder in catalog.LABS:
    lab = catalog.lab(folder)
    for settings in {lab.settings(lab.scene_query(scene)) for scene in lab.scenes}:
        lab.stage(settings, Text(folder))
    print(len(bodies.body(folder, "en")) > 0)
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert set(output.split()) == {"True"}


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_manual_prints_what_its_comments_say(capsys, page):
    manual = (ROOT / page).read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL))
    promised = re.findall(r"print\(.*\)  # (.*)", code)
    exec(code, {})
    assert promised
    assert capsys.readouterr().out.splitlines() == promised
