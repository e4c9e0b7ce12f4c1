"""The routes, and the patches to Streamlit and Starlette, tried on a real server."""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from importlib import import_module
from urllib.parse import urlencode

import anyio
import psutil
import pytest
from starlette.requests import Request
from streamlit.web.server.server_util import is_url_from_allowed_origins

from lessons import assets, server
from lessons.ask import ask
from lessons.workers import Workers
from scripts.harness import ROOT, serve

STAGE = json.dumps({"kind": "stage", "lab": "svd_shrinkage", "query": {"data": "diabetes"}})
pytestmark = pytest.mark.xdist_group("server")


@pytest.fixture(scope="module")
def fetch():
    with serve(ROOT / "app.py", None, "--server.baseUrlPath=class/lab") as running:

        def fetch(path, body=None, **headers):
            line = HTTPConnection("127.0.0.1", running.port, timeout=60)
            line.request("GET" if body is None else "POST", f"/class/lab/{path}", body, headers)
            response = line.getresponse()
            return response.status, response.read(), response.headers

        yield fetch


def test_both_methods_carry_the_pure_function_under_a_prefix(fetch):
    zipped = fetch(f"ask?{urlencode({'request': STAGE})}", **{"Accept-Encoding": "gzip"})[1]
    assert gzip.decompress(zipped) == fetch("ask", STAGE)[1]
    assert json.loads(gzip.decompress(zipped))["caption"] == json.loads(ask(STAGE))["caption"]


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 100_000,
        b'{"kind": "os:system"}',
        b'{"kind": []}',
        b'{"kind": "stage", "lab": "../app"}',
        b'{"kind": "stage", "lab": "admm", "language": "fr"}',
        b'{"kind": "stage", "lab": "admm", "query": {"rho": 1}}',
        b'{"kind": "snippet", "lab": "admm"}',
        b'{"kind": "share", "address": "http://[/"}',
        b'{"kind": "share", "address": "\\ud800"}',
    ],
    ids=range(12),
)
def test_junk_is_refused_with_a_reason(fetch, junk):
    status, reason, _ = fetch("ask", junk)
    assert (status, bool(reason)) == (400, True)


def test_input_is_bounded(fetch):
    assert fetch("ask?request=" + "x" * 3000)[0] == 414
    assert fetch("ask", bytes(server.MOST_BODY + 1))[0] == 413


@pytest.mark.parametrize("path", ["", "admm", "ask", "web/1/styles.css"])
def test_a_host_that_is_not_allowed_is_told_why(fetch, path):
    status, reason, _ = fetch(path, Host="elsewhere.invalid")
    assert status == 403
    assert "STREAMLIT_SERVER_ALLOWED_HOSTS" in reason.decode()


def test_only_web_files_are_served_and_only_the_current_ones_are_kept(fetch):
    status, body, headers = fetch(f"web/{assets.version()}/kit/web/lab.js")
    assert (status, body) == (200, (ROOT / "lessons/kit/web/lab.js").read_bytes())
    assert "immutable" in headers["Cache-Control"]
    assert fetch("web/old/kit/web/lab.js")[2]["Cache-Control"] == "no-store"
    assert {fetch(f"web/1/{path}")[0] for path in ("ask.py", "kit/web/../../ask.py")} == {404}


def test_a_stuck_or_killed_worker_holds_up_no_one_else():
    workers = Workers()
    frames = workers.ask(STAGE)
    stuck = psutil.Process(workers._idle.queue[-1].pid)
    stuck.suspend()
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(workers.ask, STAGE)
        while stuck.pid in [each.pid for each in workers._idle.queue]:
            time.sleep(0.01)
        assert workers.ask(STAGE) == frames
        stuck.kill()
        with pytest.raises(ConnectionError):
            waiting.result()
    assert workers.ask(STAGE) == frames


def test_workers_end_with_the_server():
    with serve() as running:
        line = HTTPConnection("127.0.0.1", running.port, timeout=60)
        line.request("GET", f"/ask?{urlencode({'request': STAGE})}")
        assert line.getresponse().status == 200
        workers = psutil.Process(running.pid).children()
    assert workers
    for _ in range(600):
        if not any(each.is_running() and each.status() != "zombie" for each in workers):
            return
        time.sleep(0.1)
    pytest.fail("a worker outlived the server")


def test_an_unknown_origin_causes_no_outside_look_up(monkeypatch):
    import_module("app")
    opened = []
    monkeypatch.setattr("socket.socket", lambda *given: opened.append(given) or 1 / 0)
    monkeypatch.setattr("socket.getaddrinfo", lambda *given: opened.append(given) or 1 / 0)
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert opened == []


def test_a_large_upload_never_touches_the_disk(monkeypatch):
    import_module("app")
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    head = b'--x\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'
    scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=x")]}

    async def receive():
        return {"type": "http.request", "body": head + bytes(5_000_000) + b"\r\n--x--\r\n"}

    async def size():
        async with Request(scope, receive).form() as form:
            return form["f"].size

    assert anyio.run(size) == 5_000_000


def test_answering_needs_no_streamlit():
    program = (
        "import pkgutil, sys; from lessons import ask, bodies, catalog\n"
        "list(map(pkgutil.resolve_name, ask.KINDS.values()))\n"
        "[bodies.body(page, 'en') for page in catalog.PAGES if page != 'your_data']\n"
        "print('streamlit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"False"
