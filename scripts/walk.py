"""Walk at random through the real pages: python -m scripts.walk SEED... [--steps N]

After each step the screen must equal what its link opens, and nothing typed may be lost.
The tests take a few short walks. Take more after changing anything that runs in the browser.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from random import Random

from playwright.sync_api import Browser, Error

from lessons import catalog
from lessons.kit.lesson import slug_of
from scripts import harness
from scripts.walking import moving, stage, writing
from scripts.walking.reader import Fault, Reader

Act = Callable[[Reader], None]
Network = Callable[[Reader], AbstractContextManager[None]]
ACTS: dict[Act, float] = {  # each with its weight; one that the page does not offer does nothing
    stage.scene: 4,
    stage.control: 8,
    stage.predict: 3,
    stage.story: 4,
    stage.reset: 0.5,
    stage.drag: 6,
    stage.play: 3,
    writing.note: 3,
    writing.answer: 3,
    writing.hand_in: 1,
    writing.converter: 3,
    writing.exam: 0.7,
    moving.language: 2,
    moving.present: 1,
    moving.clicker: 1,
    moving.menu: 2,
    moving.onwards: 1,
    moving.history: 3,
    moving.reload: 1,
    moving.second_tab: 0.5,
    moving.other_tab: 1,
}


@contextmanager
def fair(reader: Reader) -> Iterator[None]:
    yield


@contextmanager
def slow(reader: Reader) -> Iterator[None]:
    """Replies wait until the step is over, and then come in any order."""
    reader.page.evaluate("network.holding = true")
    yield
    stage.release(reader)


@contextmanager
def failing(reader: Reader) -> Iterator[None]:
    failures = reader.dice.choices(["dropped", "gateway", "cut"], k=2)
    reader.page.evaluate("failures => { network.failures = failures }", failures)
    yield
    reader.expect_screen(busy=False)
    reader.page.evaluate("network.failures = []")


@contextmanager
def away(reader: Reader) -> Iterator[None]:
    """The server dies, and a new one takes its port when the step is over."""
    reader.server.stop()
    reader.expect_screen(away=True, failure=[])
    yield
    reader.expect_screen(away=True, failure=[])
    reader.server.start()


NETWORKS: dict[Network, float] = {fair: 12, slow: 12, failing: 4, away: 1}


@contextmanager
def start(
    browser: Browser, server: harness.Restartable, seed: int, patience: float = 60
) -> Iterator[Reader]:
    """A reader with empty storage, at some lesson."""
    server.start()
    with browser.new_context(viewport={"width": 1280, "height": 720}, locale="en-GB") as context:
        reader = Reader(context, server, Random(seed), patience)
        try:
            reader.open_tab(f"{server.url}/{slug_of(reader.dice.choice(catalog.FOLDERS))}")
            reader.check()
            yield reader
        except (AssertionError, Error) as fault:
            raise Fault("\n".join([f"seed {seed}", *reader.log, str(fault)])) from fault


def step(reader: Reader, network: Network, *acts: Act) -> None:
    """Acts in a row, then the check. Replies land between acts only, so that a seed repeats."""
    reader.log.append(f"{network.__name__} network, at {reader.link}")
    with network(reader):
        for act in acts:
            act(reader)
            if reader.server.running and not reader.page.evaluate("network.holding"):
                reader.expect_screen(busy=False)
    stage.pause(reader)
    reader.check()


def wander(reader: Reader, steps: int) -> None:
    dice = reader.dice
    for network in dice.choices(list(NETWORKS), list(NETWORKS.values()), k=steps):
        step(reader, network, *dice.choices(list(ACTS), list(ACTS.values()), k=dice.randint(1, 4)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--steps", type=int, default=40)
    parser.add_argument("--patience", type=float, default=20, help="seconds to wait for a screen")
    given, faults = parser.parse_args(), 0
    with harness.chromium() as browser, harness.Restartable() as server:
        for seed in given.seeds:
            try:
                with start(browser, server, seed, given.patience) as reader:
                    wander(reader, given.steps)
                print(f"seed {seed}: {given.steps} steps, no fault", flush=True)
            except Fault as fault:
                faults += 1
                print(fault, end="\n\n", flush=True)
    return min(faults, 1)


if __name__ == "__main__":
    sys.exit(main())
