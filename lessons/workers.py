"""Processes that answer requests, so that a solve never holds the server's interpreter.

Not multiprocessing: its children would run whichever page Streamlit has put in `__main__`.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue

from lessons import catalog
from lessons.ask import BadRequest, ask

MOST = 3  # more than the cores, so that a quick solve seldom waits for a slow one
PATIENCE = 0.1  # seconds in the queue before another is started
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers:
    def __init__(self) -> None:
        self._idle: LifoQueue[subprocess.Popen[bytes]] = LifoQueue()
        self._room = threading.Semaphore(MOST)

    def add(self) -> None:
        if self._room.acquire(blocking=False):
            threading.Thread(target=self._start, daemon=True).start()

    def ask(self, request: str) -> bytes:
        try:
            worker = self._idle.get(timeout=PATIENCE)
        except Empty:
            self.add()
            worker = self._idle.get()
        assert worker.stdin
        assert worker.stdout
        try:
            pickle.dump(request, worker.stdin)
            worker.stdin.flush()
            reply: bytes | Exception = pickle.load(worker.stdout)
        except (OSError, EOFError):  # it was killed
            worker.wait()
            self._room.release()
            self.add()
            raise ConnectionError from None
        self._idle.put(worker)
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _start(self) -> None:
        root = str(Path(__file__).parents[1])
        program = f"import sys; sys.path.insert(0, {root!r}); import lessons.workers as w; w.work()"
        worker = subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD,
        )
        assert worker.stdout
        worker.stdout.read(1)  # it is ready
        self._idle.put(worker)


def work() -> None:
    """Answer until the server closes the pipe, as it does however it ends."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        for folder in catalog.LABS:
            catalog.lab(folder)
        replies.write(b".")
        while True:
            replies.flush()
            request = pickle.load(sys.stdin.buffer)
            try:
                reply: bytes | Exception = ask(request)
            except BadRequest as error:
                reply = error
            except Exception:
                reply = RuntimeError(traceback.format_exc())
            pickle.dump(reply, replies)
