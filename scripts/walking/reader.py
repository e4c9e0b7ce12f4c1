"""A reader on a walk: their tabs, what they have typed, and the checks on both."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import BrowserContext, Locator, Page

from scripts.harness import Restartable, Visitor
from scripts.walking.screens import differences, expected, folder_of, place_of, query_of, seen

# What Chromium and Streamlit log while the server is away.
OUTAGE = ("net::ERR_", "WebSocket", "Client Error:", "when disconnected from server")


class Fault(AssertionError):
    pass


@dataclass
class Reader:
    context: BrowserContext
    server: Restartable
    dice: Random
    patience: float  # seconds; only a fault uses them up
    tabs: list[Page] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    language: str = "en"  # for a link that names none
    typed: defaultdict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        self.context.add_init_script(path=Path(__file__).with_name("network.js"))

    @property
    def page(self) -> Page:
        return self.tabs[-1]

    @property
    def link(self) -> str:
        return str(self.page.evaluate("location.href"))

    @property
    def folder(self) -> str:
        return folder_of(self.link)

    @property
    def query(self) -> dict[str, str]:
        return query_of(self.link)

    @property
    def kept(self) -> dict[str, Any]:
        """What this place must show from now on, whenever the reader is at it."""
        return self.typed[place_of(self.link)]

    def say(self, what: str) -> None:
        self.log.append(f"    {what}")

    def open_tab(self, link: str) -> None:
        self.tabs.append(Visitor(self.context.new_page(), self.server.url, self.errors).page)
        self.page.set_default_timeout(1000 * self.patience)
        self.page.goto(link)

    def find(self, selector: str) -> Locator:
        """What is visible of the link's own page. The page before may still be on screen."""
        slug = self.folder.replace("_", "-").replace("home", "./")
        return self.page.locator(f'[data-page="{slug}"] :is({selector}):visible')

    def pick(self, selector: str) -> Locator | None:
        count = (found := self.find(selector)).count()
        return found.nth(self.dice.randrange(count)) if count else None

    def until(self, faults: Callable[[], list[str]]) -> None:
        deadline = time.monotonic() + self.patience
        while found := faults():
            if time.monotonic() > deadline:
                raise Fault("\n".join([f"at {self.link}", *found]))
            self.page.wait_for_timeout(25)

    def expect_link(self, **wanted: str | None) -> None:
        self.until(lambda: differences(wanted, self.query | {"folder": self.folder}))

    def expect_screen(self, **wanted: Any) -> None:
        self.until(lambda: differences(wanted, seen(self.page)))

    def arrive(self) -> None:
        """Wait for the link's page, but not for any reply from `ask`."""
        if self.server.running:
            self.check("title", "language")
            self.find("*").first.wait_for()
            self.page.wait_for_selector('.stApp[data-test-script-state="notRunning"]')
            self.page.wait_for_function(
                """() => !document.querySelector('rl-lab:not(:has(.rl-scenes))')
                && !document.querySelector('.rl-page :not(:defined)')
                && [...document.querySelectorAll('rl-lab')].every(
                    (lab) => document.documentElement.lang.startsWith(lab.given.language))"""
            )

    def check(self, *only: str) -> None:
        """The screen is what its link opens, and holds all that was typed."""

        def faults() -> list[str]:
            found = seen(self.page)
            wanted = expected(found["link"], self.language) | self.typed[place_of(found["link"])]
            return differences({name: wanted[name] for name in only or wanted}, found)

        self.until(faults)
        if errors := [text for text in self.errors if not any(part in text for part in OUTAGE)]:
            raise Fault("\n".join(errors))
