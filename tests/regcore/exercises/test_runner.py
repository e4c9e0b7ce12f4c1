"""The command, on real files and in real processes."""

import inspect
import os
import runpy
import sys
import venv
from pathlib import Path

import pytest
from click.testing import CliRunner

from regcore.command.main import main
from regcore.exercises import solutions, starter

SOURCE = inspect.getsource(solutions)
END = SOURCE.count("\n")


@pytest.fixture
def check(tmp_path):
    def run(text, *flags, encoding="utf-8"):
        path = tmp_path / "my solution é.py"
        path.write_text(text, encoding)
        result = CliRunner().invoke(main, ["check", str(path), *flags])
        return result.exit_code, result.output

    return run


def test_the_solutions_pass_even_in_utf_16_and_printing(check):
    status, output = check(SOURCE + "print('noise')\n", encoding="utf-16")
    assert status == 0
    assert f"Line {END + 1} prints" in output
    assert "noise" not in output


def test_the_report_in_chinese(check):
    text = SOURCE.replace("n * lam", "lam").replace("rank + horizon", "rank") + "def lasso(:\n"
    status, output = check(text, "--lang", "zh")
    assert status == 1
    for words in ("漏了 n", "通过  soft_threshold", "语法错误", "标签泄漏", "通过了 1 道"):
        assert words in output


def test_the_starter_is_unwritten(check):
    status, output = check(inspect.getsource(starter))
    assert (status, output.count("is not written yet")) == (1, 4)


def test_a_syntax_error_and_an_endless_loop_spare_the_other_exercises(check):
    text = SOURCE.replace("np.eye(p),", "np.eye(p,") + "def time_folds(*a):\n    while 1: a = 1\n"
    status, output = check(text, "--seconds=3")
    assert status == 1
    assert "Line 9: syntax error" in output
    assert f"Line {END + 2}: still running after 3 s. An endless loop?" in output
    assert "pass  soft_threshold\npass  lasso" in output


def test_exit_input_an_exception_and_a_missing_function(check):
    status, output = check(
        "import sys\ndef ridge(*a): sys.exit(0)\ndef lasso(*a): input()\ndef time_folds(*a): 1/0\n"
    )
    assert status == 1
    assert "Line 2: the code calls exit()" in output
    assert "Line 3: the code calls input()" in output
    assert "Line 4: ZeroDivisionError" in output
    assert "No function named soft_threshold" in output


def test_faults_outside_the_functions_fail_the_file_but_not_the_exercises(check):
    status, output = check("import absent\nwhile 1: a = 1\n" + SOURCE, "--seconds=3")
    assert status == 1
    assert "Line 1: ModuleNotFoundError" in output
    assert "Line 2: still running" in output
    assert "4 of 4" in output


def test_a_dying_process_does_not_pass(check):
    status, output = check(SOURCE + "import os\ndef ridge(*a): os._exit(0)\n")
    assert status == 1
    assert "stopped without an answer" in output
    assert "3 of 4" in output


def test_run_py_finds_a_relative_path(tmp_path, monkeypatch, capfd):
    """A copy of run.py, with an environment that borrows this one's packages."""
    root, home = Path(__file__).parents[3], tmp_path / "home"
    home.mkdir()
    (home / "mine.py").write_text(SOURCE, "utf-8")
    (home / "random.py").write_text("raise ImportError")
    (tmp_path / "run.py").write_bytes((root / "run.py").read_bytes())
    venv.create(tmp_path / ".venv", symlinks=sys.platform != "win32")
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).touch()
    (tmp_path / ".venv" / "installed.").touch()
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(root), *filter(None, sys.path)]))
    monkeypatch.setattr(sys, "argv", ["run.py", "check", "mine.py"])
    monkeypatch.chdir(home)
    with pytest.raises(SystemExit) as stopped:
        runpy.run_path(str(tmp_path / "run.py"), run_name="__main__")
    assert stopped.value.code == 0
    assert "4 of 4" in capfd.readouterr().out
