"""A class on loopback: python -m benchmarks.classroom [--students 300] [--seconds 40] [--upload]

The server starts cold. Twelve students arrive each second with an empty cache: each loads every
file that Chromium loads, a lesson and its frames, and then fetches its scenes ahead. Then each
acts every two seconds, and every action reaches the server: of twenty, fourteen change a control,
five ask for the code snippet, and one opens another lesson.
"""

import asyncio
import json
import random
import tempfile
import time
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import click
import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.upload import measure, numeric
from benchmarks.wire import Line, open_page
from lessons import catalog
from lessons.kit.controls import Listed, token
from lessons.kit.lesson import slug_of
from scripts.harness import Server, chromium, serve, visit

PAUSE, ARRIVALS_A_SECOND = 2.0, 12
Waits = list[tuple[float, float]]  # when each ended, and how long it took


@dataclass
class Student:
    line: Line
    socket: ClientConnection
    dice: random.Random
    folder: str = ""
    frames: bytes = b""
    query: dict[str, str] = field(default_factory=dict)

    async def ask(self, kind: str, query: dict[str, str]) -> None:
        """As the browser does, it names only the settings that differ from their defaults."""
        lab = catalog.lesson(self.folder)
        settings = lab.settings(query)
        given = ((c.name, getattr(settings, c.name)) for c in lab.controls)
        changed = {name: token(v) for name, v in given if v != getattr(lab.defaults, name)}
        request = {"kind": kind, "lab": self.folder, "language": "en", "query": changed}
        if kind == "stage":
            self.frames = await self.line.ask(request, shared=True)
            return
        head = zlib.decompressobj(wbits=31).decompress(self.frames, 50_000).decode(errors="ignore")
        sliders = json.JSONDecoder().raw_decode(head, len('{"sliders":'))[0]
        values = {slider["name"]: self.dice.choice(slider["values"]) for slider in sliders}
        await self.line.ask(request | {"sliders": values}, shared=False)

    async def open(self, folder: str) -> None:
        self.folder, self.query = folder, {}
        await open_page(self.socket, slug_of(folder))
        await self.ask("stage", {})

    async def fetch_ahead(self) -> None:
        lab, shown = catalog.lesson(self.folder), self.frames
        for query in {lab.settings(q): q for q in map(lab.scene_query, lab.scenes)}.values():
            await self.ask("stage", query)
        self.frames = shown

    async def act(self) -> None:
        lab, roll = catalog.lesson(self.folder), self.dice.random()
        if roll < 0.05:
            return await self.open(self.dice.choice(catalog.FOLDERS))
        if roll < 0.3:
            return await self.ask("snippet", self.query)
        settings = lab.settings(self.query)
        shown = [c for c in lab.controls if isinstance(c, Listed) and lab.applies(c, settings)]
        control = self.dice.choice(shown)
        tokens, now = list(map(token, control.values())), token(getattr(settings, control.name))
        following = tokens[(tokens.index(now) + 1) % len(tokens)]
        self.query[control.name] = following if control.name == "seed" else self.dice.choice(tokens)
        await self.ask("stage", self.query)


@dataclass
class Lecture:
    server: Server
    files: list[str]
    until: float
    arrivals: Waits = field(default_factory=list)
    actions: Waits = field(default_factory=list)

    async def attend(self, seat: int) -> None:
        await asyncio.sleep(seat / ARRIVALS_A_SECOND)
        start, line = time.perf_counter(), Line(self.server.port)
        for path in self.files:
            await line.fetch(path)
        address = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        async with connect(address, max_size=None, proxy=None) as socket:
            student = Student(line, socket, random.Random(seat))
            await student.open(catalog.FOLDERS[seat % len(catalog.FOLDERS)])
            log, fetched = self.arrivals, ""
            while True:
                log.append((time.perf_counter(), time.perf_counter() - start))
                if fetched != (fetched := student.folder):
                    await student.fetch_ahead()
                await asyncio.sleep(PAUSE * student.dice.uniform(0.5, 1.5))
                if (start := time.perf_counter()) > self.until:
                    return line.close()
                await asyncio.wait_for(student.act(), 60)
                log = self.actions


def cold_page() -> tuple[list[str], float]:
    """The files that a first visit loads, and the megabytes of all that it is sent."""
    with serve() as server, chromium() as browser, visit(browser, server.url) as visitor:
        frames: list[int] = []
        count = lambda frame: frames.append(len(frame))  # noqa: E731
        visitor.page.on("websocket", lambda socket: socket.on("framereceived", count))
        page = visitor.open("svd-shrinkage").page
        page.wait_for_selector("rl-lab[data-fetched]")
        page.evaluate("document.fonts.ready")
        loaded = page.evaluate(
            "performance.getEntries().filter((e) => e.transferSize)"
            ".map((e) => [e.name, e.transferSize])"
        )
    paths = [urlsplit(url).path for url, _ in loaded]
    files = [path for path in paths if path != "/ask" and "/svd-shrinkage/" not in path]
    return files, (sum(size for _, size in loaded) + sum(frames)) / 1e6


def upload_once(server: Server, table: Path) -> tuple[float, float]:
    with chromium() as browser:
        took = measure(browser, server, table)
    return took.start, took.start + took.curve


def report(name: str, waits: Waits, during: tuple[float, float] = (0, np.inf)) -> None:
    kept = [1000 * waited for at, waited in waits if during[0] <= at <= during[1] + waited]
    median, tail, most = np.percentile(kept, [50, 95, 100])
    print(
        f"{len(kept)} {name}: median {median:.0f} ms, 95th percentile {tail:.0f}, most {most:.0f}"
    )


async def hold(
    server: Server, files: list[str], students: int, seconds: int, table: Path | None
) -> None:
    seated = time.perf_counter() + students / ARRIVALS_A_SECOND
    lecture = Lecture(server, files, seated + seconds)
    everyone = asyncio.gather(*map(lecture.attend, range(students)))
    if table:
        await asyncio.sleep(seated - time.perf_counter())
        during = await asyncio.to_thread(upload_once, server, table)
    await everyone
    report("arrivals", lecture.arrivals)
    report("actions with everyone present", lecture.actions, (seated, np.inf))
    if table:
        report("actions during the upload", lecture.actions, during)
    main = psutil.Process(server.pid)
    memory = sum(each.memory_info().rss for each in (main, *main.children()))
    print(f"memory of the server and its workers: {memory / 1e6:.0f} MB")


@click.command()
@click.option("--students", type=click.IntRange(1, 1000), default=300)
@click.option("--seconds", type=click.IntRange(5, 900), default=40)
@click.option("--upload", is_flag=True, help="Meanwhile, one more reader fits 100,000 × 50.")
def main(students: int, seconds: int, upload: bool) -> None:
    files, megabytes = cold_page()
    print(f"A cold page, with its scenes: {megabytes:.2f} MB, {len(files)} files")
    for folder in catalog.FOLDERS:  # or importing them would count as the server's time
        catalog.lesson(folder)
    with tempfile.TemporaryDirectory() as scratch, serve() as server:
        table = Path(scratch) / "table.csv" if upload else None
        if table:
            numeric(100_000, decimals=6).to_csv(table, index=False)
        asyncio.run(hold(server, files, students, seconds, table))


if __name__ == "__main__":
    main()
