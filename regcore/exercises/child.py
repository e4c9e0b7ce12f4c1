"""The process that runs the learner's file, for one exercise. See `runner` for the other side."""

import ast
import builtins
import faulthandler
import io
import json
import sys
import traceback
import types
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

import regcore as rc
from regcore.exercises import fit_trials, fold_trials, threshold_trials
from regcore.exercises.calls import FILENAME, Fault, Function, explain
from regcore.exercises.messages import LANGUAGE, say
from regcore.exercises.source import parse

TRIALS: dict[str, Function] = {
    "ridge": lambda: fit_trials.trials(rc.Ridge()),
    "soft_threshold": threshold_trials.trials,
    "lasso": lambda: fit_trials.trials(rc.Lasso()),
    "time_folds": fold_trials.trials,
}


class Silence(io.TextIOBase):
    """Discards output, and remembers the first line of the learner's that printed."""

    line: int | None = None

    def write(self, text: str) -> int:
        if self.line is None:
            frames = traceback.walk_stack(sys._getframe())
            self.line = next((n for f, n in frames if f.f_code.co_filename == FILENAME), None)
        return len(text)


def _no_input(prompt: object = "") -> NoReturn:
    raise Fault(say("input"))


def load(path: Path, text: str, skip: list[int]) -> tuple[dict[str, Any], list[str]]:
    """Run the file statement by statement, so that one fault does not hide the rest."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = str(path)
    faults = []
    for statement in parse(text).statements:
        if not any(statement.lineno <= line <= (statement.end_lineno or 0) for line in skip):
            try:
                exec(compile(ast.Module([statement], []), FILENAME, "exec"), vars(module))
            except SyntaxError as error:  # some, such as a stray `break`, pass the parser
                faults.append(say("syntax", line=error.lineno, cause=error.msg))
            except BaseException as error:
                faults.append(explain(error))
    return vars(module), faults


def attempt(name: str, function: Any) -> tuple[str, str]:
    """The first trial that fails, and why. Both are empty if none does."""
    if not callable(function):
        return "", say("no_function", name=name)
    for trial, judge in TRIALS[name]():
        try:
            with np.errstate(all="ignore"):
                judge(function)
        except BaseException as error:
            return "" if isinstance(error, NotImplementedError) else trial, explain(error)
    return "", ""


def main(folder: Path) -> None:
    job = json.loads((folder / "job.json").read_text("utf-8"))
    LANGUAGE.set(job["language"])
    sys.path.append(str(Path(job["path"]).parent))
    sys.stdout = silence = Silence()
    builtins.input = _no_input
    with (folder / "stack.txt").open("w") as stack:
        # This watchdog is a C thread: it works on Windows, and inside a long numpy call.
        faulthandler.dump_traceback_later(job["seconds"], file=stack, exit=True)
        names, faults = load(Path(job["path"]), job["text"], job["skip"])
        trial, fault = attempt(job["name"], names.get(job["name"]))
        verdict = {"trial": trial, "fault": fault, "file_faults": faults, "printed": silence.line}
        (folder / "verdict.json").write_text(json.dumps(verdict), "utf-8")
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
