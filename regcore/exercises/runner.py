"""Check a learner's file: one child process for each exercise, each with a time limit.

This guards against accidents. It is no sandbox, so the app never calls it.
"""

import codecs
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from regcore.exercises import NAMES
from regcore.exercises.calls import FILENAME
from regcore.exercises.messages import LANGUAGE, say
from regcore.exercises.source import parse

SECONDS = 20
START_UP = 60  # allowed on top, for importing numpy on a slow machine
FRAME = re.compile(rf'File "{FILENAME}", line (\d+) in (\S+)')


@dataclass(frozen=True)
class Verdict:
    fault: str = ""  # empty if the exercise passed
    trial: str = ""
    file_faults: list[str] = field(default_factory=list)  # outside the four functions
    printed: int | None = None  # the first line that printed


@dataclass(frozen=True)
class Report:
    verdicts: dict[str, Verdict]
    file_faults: list[str]

    @property
    def passed(self) -> bool:
        return not self.file_faults and not any(v.fault for v in self.verdicts.values())

    def __str__(self) -> str:
        lines = [say("file_fails", fault=fault) for fault in self.file_faults]
        for name, v in self.verdicts.items():
            heading = say("on_trial", name=name, trial=v.trial) if v.trial else name
            lines.append(
                say("fails", heading=heading, fault=v.fault)
                if v.fault
                else say("passes", name=name)
            )
        printed = sorted({v.printed for v in self.verdicts.values() if v.printed})
        lines += [say("prints", line=line) for line in printed]
        count = sum(not v.fault for v in self.verdicts.values())
        total = "total_but_file" if self.file_faults else "total"
        return "\n".join([*lines, "", say(total, count=count, of=len(self.verdicts))])


def check(path: Path, seconds: float = SECONDS) -> Report:
    text = _read(path)
    errors = parse(text).errors
    broken = {name: Verdict(message) for name, message in errors if name in NAMES}

    def verdict_of(name: str) -> Verdict:
        return broken.get(name) or _run(path.resolve(), text, name, seconds, [])

    with ThreadPoolExecutor(
        len(NAMES), initializer=LANGUAGE.set, initargs=(LANGUAGE.get(),)
    ) as pool:
        verdicts = dict(zip(NAMES, pool.map(verdict_of, NAMES), strict=True))
    faults = [message for name, message in errors if name not in NAMES]
    faults += [fault for verdict in verdicts.values() for fault in verdict.file_faults]
    return Report(verdicts, list(dict.fromkeys(faults))[:5])


def _read(path: Path) -> str:
    data = path.read_bytes()
    # Windows editors may save UTF-16, or comments in a local code page.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", "replace")
    return re.sub(r"\r\n?", "\n", text)


def _run(path: Path, text: str, name: str, seconds: float, skip: list[int]) -> Verdict:
    job = {"path": str(path), "text": text, "name": name, "seconds": seconds, "skip": skip}
    job["language"] = LANGUAGE.get()
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        (folder / "stack.txt").touch()
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [sys.executable, "-P", "-m", "regcore.exercises.child", temporary],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
                timeout=seconds + START_UP,
            )
        if (folder / "verdict.json").exists():
            return Verdict(**json.loads((folder / "verdict.json").read_text("utf-8")))
        stack = (folder / "stack.txt").read_text("utf-8", "replace")
    if not stack:
        return Verdict(say("crash"))
    frames = FRAME.findall(stack)  # innermost first
    line = frames[0][0] if frames else None
    fault = say("slow_at" if line else "slow", line=line, seconds=seconds)
    if frames and frames[-1][1] == "<module>" and len(skip) < 2:
        # It hung while loading: try again without that statement.
        outer = int(frames[-1][0])
        verdict = _run(path, text, name, seconds, [*skip, outer])
        hung = say("hung", outer=outer, seconds=seconds)
        return replace(verdict, file_faults=[hung, *verdict.file_faults])
    return Verdict(fault)
