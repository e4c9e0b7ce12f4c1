"""One reader's table, choices and results, and the memory that all readers' tables may hold."""

import ctypes
import gc
import os
import platform
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from uuid import uuid4
from weakref import WeakSet

import pyarrow  # type: ignore[import-untyped]

from lessons.kit.markup import Html
from regcore.messages import Message, Refusal
from regcore.study.validation import Progress

BUDGET = float(os.environ.get("REGCORE_UPLOAD_MEMORY_MB", 4000)) * 1e6
BYTES_PER_CELL, BYTES_PER_FILE_BYTE = 50, 16  # measured at the peak of a two-class study
SWEEP_SECONDS = 2

_held: WeakSet["Work"] = WeakSet()
_claiming = threading.Lock()


class Stopped(Exception):
    pass


class Job:
    """Runs beside the page, so that a click or a change of page neither waits nor restarts it."""

    def __init__(
        self, inputs: Hashable, compute: Callable[[Progress], Any], turn: threading.Lock
    ) -> None:
        self.inputs, self.share, self.wanted = inputs, 0.0, True
        self.done = threading.Event()
        self._outcome: Any = None
        threading.Thread(target=self._run, args=(compute, turn), daemon=True).start()

    def _run(self, compute: Callable[[Progress], Any], turn: threading.Lock) -> None:
        try:
            with turn:
                self._tell(0)
                self._outcome = compute(self._tell)
        except Exception as error:
            self._outcome = error
        self.done.set()

    def _tell(self, share: float) -> None:
        if not self.wanted:
            raise Stopped
        self.share = share

    def result(self) -> Any:
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome


@dataclass(eq=False)
class Work:
    name: str  # of the file, or of a bundled set
    data: bytes | None = None  # None for a bundled set
    is_connected: Callable[[], bool] = lambda: True
    patience: float = 0  # seconds for which a reader may stay away
    reading: dict[str, Any] = field(default_factory=dict)  # arguments of `read_table`
    chosen: dict[str, Any] = field(default_factory=dict)
    opened: set[Hashable] = field(default_factory=set)  # the settings whose test was asked for
    stopped: bool = False
    expired: bool = False
    claimed: float = 0
    last_seen: float = field(default_factory=time.monotonic)
    token: str = field(default_factory=lambda: uuid4().hex)
    _jobs: dict[str, Job] = field(default_factory=dict)
    _figures: dict[str, tuple[Hashable, Html]] = field(default_factory=dict)
    _turn: threading.Lock = field(default_factory=threading.Lock)

    def job(self, name: str, inputs: Hashable, compute: Callable[[Progress], Any]) -> Job:
        """The latest job under each name is kept, with its result or its failure."""
        job = self._jobs.get(name)
        if job is None or job.inputs != inputs:
            if self.stopped:
                raise Stopped(name)
            self._cancel()
            job = self._jobs[name] = Job(inputs, compute, self._turn)
        return job

    def drawn(self, name: str, inputs: Hashable, draw: Callable[[], Html]) -> Html:
        """A figure is quick, so it is no job: it shows even after Stop."""
        if name not in self._figures or self._figures[name][0] != inputs:
            self._figures[name] = inputs, draw()
        return self._figures[name][1]

    def finished(self, name: str) -> Any:
        return self._jobs[name].result()

    def stop(self) -> None:
        self.stopped = True
        self._cancel()

    def resume(self) -> None:
        self.stopped = False

    def forget(self, name: str) -> None:
        self._jobs.pop(name, None)

    def _cancel(self) -> None:
        for name, job in list(self._jobs.items()):
            if not job.done.is_set():
                job.wanted = False
                self.forget(name)

    def claim(self, cells: int = 0) -> None:
        """Reserve the memory that the file and so many numbers will take, or refuse."""
        if self.data is None:
            return
        wanted = max(self.claimed, BYTES_PER_FILE_BYTE * len(self.data), BYTES_PER_CELL * cells)
        with _claiming:
            free = BUDGET - sum(other.claimed for other in _held if other is not self)
            if wanted > free:
                sizes = {"wanted": wanted, "free": max(free, 0), "budget": BUDGET}
                key = "over_budget" if wanted > BUDGET else "server_full"
                megabytes = {name: f"{size / 1e6:,.0f}" for name, size in sizes.items()}
                raise Refusal(Message("lessons.your_data", f"errors.{key}", megabytes))
            self.claimed = wanted
            _held.add(self)
            _start_sweeping()

    def release(self) -> None:
        self._cancel()
        self._jobs.clear()
        self._figures.clear()
        self.data, self.claimed, self.expired = None, 0, True
        with _claiming:
            _held.discard(self)


def release_abandoned() -> None:
    """Free the tables of readers who have left; Streamlit would wait for another visitor."""
    with _claiming:
        works = list(_held)
    now = time.monotonic()
    for work in works:
        if work.is_connected():
            work.last_seen = now
    abandoned = [work for work in works if now - work.last_seen > work.patience]
    for work in abandoned:
        work.release()
    if abandoned:
        _give_back_memory()


def _give_back_memory() -> None:
    """Arrow, and the C library on Linux, keep what was freed unless they are asked for it."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


@cache
def _start_sweeping() -> None:
    def sweep() -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            release_abandoned()

    threading.Thread(target=sweep, daemon=True).start()
