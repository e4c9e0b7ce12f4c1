"""Start the app on loopback and drive it in Chromium: for tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Request, sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
STAGE = '[data-testid="stage"]'
NUMBERS = '[data-testid="stage-numbers"]'


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serve(script: Path = ROOT / "app.py", port: int | None = None, *flags: str) -> Iterator[Server]:
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), f"--server.port={port}"]
    command += ["--server.headless=true", "--server.address=127.0.0.1", *flags]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for_port(port, process)
            yield Server(port, process.pid)
        finally:
            process.kill()


class Restartable(ExitStack):
    """A server that can go away, and return on the same port."""

    def __init__(self) -> None:
        super().__init__()
        self.port, self.running = free_port(), False
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        if not self.running:
            self.enter_context(serve(port=self.port))
        self.running = True

    def stop(self) -> None:
        self.close()
        self.running = False


def wait_for_port(port: int, process: subprocess.Popen[bytes], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"nothing started on port {port}")


@contextmanager
def chromium() -> Iterator[Browser]:
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]  # nothing gets out
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


@dataclass
class Visitor:
    """A tab that notes console errors, and any attempt at an outside request."""

    page: Page
    base: str
    errors: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.page.set_default_timeout(30_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("request", self._note_outside)

    def _note(self, message: Any) -> None:
        # On a deep link Streamlit first looks for its server under the page's own path.
        if message.type == "error" and "/_stcore/" not in message.location.get("url", ""):
            self.errors.append(message.text)

    def _note_outside(self, request: Request) -> None:
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.errors.append(f"outside request: {request.url}")

    def open(self, link: str) -> "Visitor":
        self.page.goto(f"{self.base}/{link}")
        self.page.wait_for_selector('h1, [data-testid="stAlert"]', state="attached")
        self.settle()
        return self

    def settle(self) -> None:
        """Wait until Python has finished and every plot is drawn."""
        idle = """() => document.querySelector('.stApp[data-test-script-state="notRunning"]')
            && !document.querySelector('.rl-page [aria-busy="true"]')
            && ![...document.querySelectorAll('.rl-plot > svg:empty')].some((e) => e.clientWidth)
            && !document.querySelector('[data-testid="stSkeleton"], rl-math:empty')
            && !document.querySelector('.rl-page :not(:defined)')
            && [...document.querySelectorAll('.stBidiComponent')]
                .every((component) => component.querySelector('[class*=rl-]'))"""
        for _ in range(2):  # a rerun may be just about to start
            self.page.wait_for_timeout(60)
            self.page.wait_for_function(idle)

    def show_scene(self, index: int) -> None:
        if self.page.locator(".rl-telling").count():
            self.page.locator('[data-focus="explore"]').click()
        self.page.locator(".rl-scene").nth(index).click()
        self.settle()

    def layout_faults(self) -> list[str]:
        return list(
            self.page.evaluate(Path(__file__).with_name("layout_faults.js").read_text("utf-8"))
        )


@contextmanager
def visit(browser: Browser, base: str, **options: Any) -> Iterator[Visitor]:
    options = {"viewport": PROJECTOR, "locale": "en-GB", **options}
    with browser.new_context(**options) as context:
        yield Visitor(context.new_page(), base)
