"""Sixty students on loopback: python -m benchmarks.classroom [--seconds 60] [--upload] [--churn]

Each is a websocket session on one lesson and acts every two seconds. Three actions in four
release a slider; the fourth changes a control or picks a scene. The server starts cold.
"""

import asyncio
import json
import random
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.upload import measure, numeric
from lessons import catalog
from lessons.kit.lesson import slug_of
from scripts.harness import Server, chromium, serve

STUDENTS, PAUSE, ARRIVING = 60, 2.0, 10.0


@dataclass
class Student:
    socket: ClientConnection
    slug: str
    query: dict[str, str] = field(default_factory=dict)
    stage: dict[str, Any] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    cache: dict[str, ForwardMsg] = field(default_factory=dict)
    errors: int = 0

    async def rerun(self) -> float:
        """Ask as the browser would, and wait for the run to finish."""
        message, start = BackMsg(), time.perf_counter()
        request = message.rerun_script
        request.page_name = self.slug
        request.cached_message_hashes.extend(self.cache)
        if self.ids:
            request.page_script_hash, request.fragment_id = self.ids["page"], self.ids["fragment"]
            request.widget_states.widgets.add(
                id=self.ids["stage"], json_value=json.dumps({"query": self.query})
            )
        await self.socket.send(message.SerializeToString())
        while not (
            reply := ForwardMsg.FromString(bytes(await self.socket.recv(decode=False)))
        ).HasField("script_finished"):
            self._note(reply)
        return time.perf_counter() - start

    def _note(self, reply: ForwardMsg) -> None:
        if reply.metadata.cacheable:
            self.cache[reply.hash] = reply
        reply = self.cache.get(reply.ref_hash, reply)
        element = reply.delta.new_element
        self.errors += element.HasField("exception") or element.alert.format == element.alert.ERROR
        if reply.HasField("navigation"):
            self.ids["page"] = reply.navigation.page_script_hash
        if "-stage-" in element.bidi_component.id:
            self.ids |= {"stage": element.bidi_component.id, "fragment": reply.delta.fragment_id}
            self.stage = json.loads(element.bidi_component.bytes)

    def act(self, dice: random.Random) -> None:
        lab = self.stage["lab"]
        controls = [c for c in lab["controls"] if c["applies"] and c["kind"] != "Commit"]
        if dice.random() > 0.25:
            slider = dice.choice(self.stage["sliders"])
            self.query[slider["name"]] = f"{dice.choice(slider['values']):.6g}"
        elif controls and dice.random() < 0.7:
            control = dice.choice(controls)
            tokens = [token for token, _ in control.get("options", [])] or ["0", "1"]
            if control["kind"] == "Redraw":
                tokens = [str((int(control["value"]) + 1) % control["count"])]
            self.query[control["name"]] = dice.choice([t for t in tokens if t != control["value"]])
        else:
            self.query = dict(dice.choice(lab["scenes"])["query"])


async def attend(
    server: Server, seat: int, until: float, churn: bool, log: list[tuple[float, float]]
) -> int:
    dice, errors, lesson = random.Random(seat), 0, seat
    await asyncio.sleep(ARRIVING * seat / STUDENTS)
    while time.perf_counter() < until:
        leaving = min(until, time.perf_counter() + dice.uniform(30, 90)) if churn else until
        async with connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream", max_size=None, proxy=None
        ) as socket:
            student = Student(socket, slug_of(catalog.FOLDERS[lesson % len(catalog.FOLDERS)]))
            waited = await asyncio.wait_for(student.rerun(), 60)
            while time.perf_counter() < leaving:
                await asyncio.sleep(max(0, PAUSE * dice.uniform(0.9, 1.1) - waited))
                student.act(dice)
                waited = await asyncio.wait_for(student.rerun(), 60)
                log.append((time.perf_counter(), waited))
        errors, lesson = errors + student.errors, lesson + 1
    return errors


def upload_once(server: Server, table: Path) -> tuple[float, float]:
    with chromium() as browser:
        took = measure(browser, server, table)
    return took.start, took.start + took.curve


async def lecture(server: Server, seconds: float, upload: Path | None, churn: bool) -> None:
    until, log = time.perf_counter() + ARRIVING + seconds, list[tuple[float, float]]()
    everyone = asyncio.gather(
        *(attend(server, seat, until, churn, log) for seat in range(STUDENTS))
    )
    memory, during = [], (0.0, until)
    if upload:
        await asyncio.sleep(ARRIVING + seconds / 3)
        during = await asyncio.to_thread(upload_once, server, upload)
    while not everyone.done():
        await asyncio.wait([everyone], timeout=60)
        memory.append(psutil.Process(server.pid).memory_info().rss // 10**6)
    waits = [1000 * waited for at, waited in log if during[0] <= at <= during[1] + waited]
    median, tail = np.percentile(waits, [50, 95])
    print(
        f"{len(waits)} actions{' during the upload' * bool(upload)}, {sum(await everyone)} errors"
    )
    print(f"median {median:.0f} ms, 95th percentile {tail:.0f} ms, longest {max(waits):.0f} ms")
    print("server memory each minute, MB:", *memory)


@click.command()
@click.option("--seconds", type=click.IntRange(10, 900), default=60)
@click.option("--upload", is_flag=True, help="Meanwhile, one more reader fits 100,000 × 50.")
@click.option("--churn", is_flag=True, help="Sessions leave after about a minute, and others come.")
def main(seconds: int, upload: bool, churn: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, serve() as server:
        table = Path(folder) / "table.csv" if upload else None
        if table:
            numeric(100_000, decimals=6).to_csv(table, index=False)
        asyncio.run(lecture(server, seconds, table, churn))


if __name__ == "__main__":
    main()
