"""What the server does besides running Streamlit: it carries `ask`, and serves files compressed."""

import asyncio
import gzip
import mimetypes
import os
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from pkgutil import resolve_name

import streamlit as st
from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lessons import assets, catalog, patches
from lessons.ask import KINDS, BadRequest, ask
from lessons.kit.text import Text
from lessons.workers import Workers
from regcore.messages import LANGUAGES

MOST_QUERY, MOST_BODY = 2_000, 24_000_000  # bytes; a body may hold two progress files
FOR_GOOD = "public, max-age=31536000, immutable"
TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows may have registered others
# Each kind of work has threads of its own, so that none waits behind another.
SOLVES, ANSWERS, FILES, LARGE = (CapacityLimiter(count) for count in (8, 2, 2, 1))
LARGE_BODY = 500_000
WORKERS = Workers()


@dataclass(frozen=True)
class Packed:
    """A body that was compressed once, for all readers."""

    zipped: bytes
    media_type: str
    seconds: float  # that Python took

    def response(self, request: Request, keep: str) -> Response:
        headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
        headers["Server-Timing"] = f"python;dur={1000 * self.seconds:.1f}"
        headers["X-Content-Type-Options"] = "nosniff"
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(gzip.decompress(self.zipped), 200, headers, self.media_type)
        return Response(self.zipped, 200, headers | {"Content-Encoding": "gzip"}, self.media_type)


class Front:
    """Stands before Streamlit, whose own routes would ignore the path prefix and the host."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        own = await _respond(Request(scope, receive)) if scope["type"] == "http" else None
        await (own or self.app)(scope, receive, send)


async def _respond(request: Request) -> Response | None:
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")
    whole: str = request.scope["path"]
    path = whole.removeprefix(prefix)  # keeps its first slash if it lies outside the prefix
    if path == "_stcore/health":  # load balancers call it by address
        return None
    if not patches.is_host_allowed(host := request.headers.get("host")):
        words = (Text("kit", language)("wrong_host", host=host or "") for language in LANGUAGES)
        return PlainTextResponse("\n\n".join(words), 403)
    if path == "ask":
        return await _ask(request)
    if path == "_stcore/host-config":
        return JSONResponse(patches.host_config())
    if path.startswith("web/"):
        version, _, name = path.removeprefix("web/").partition("/")
        if name not in assets.files():
            return PlainTextResponse("Not found", 404)
        keep = FOR_GOOD if version == assets.version() else "no-store"
        return (await asyncio.shield(_file(name))).response(request, keep)
    if path in _streamlit_files():
        return (await asyncio.shield(_file(path))).response(request, FOR_GOOD)
    return None


async def _ask(request: Request) -> Response:
    """A GET's reply depends on its URL alone, and is kept. A POST's may be a reader's own."""
    try:
        if request.method == "GET":
            if len(request.scope["query_string"]) > MOST_QUERY:
                return PlainTextResponse(f"a query may have {MOST_QUERY:,} bytes", 414)
            packed = await asyncio.shield(_shared_reply(request.query_params.get("request", "")))
        elif request.method == "POST":
            body = bytearray()
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_BODY:
                    return PlainTextResponse(f"a request may have {MOST_BODY:,} bytes", 413)
            threads = LARGE if len(body) > LARGE_BODY else ANSWERS
            packed = await _pack(lambda: ask(bytes(body)), "application/json", 1, threads)
        else:
            return PlainTextResponse("use GET or POST", 405, {"Allow": "GET, POST"})
    except (BadRequest, ClientDisconnect) as error:
        return PlainTextResponse(str(error), 400)
    except ConnectionError:
        _shared_reply.cache_clear()  # the failure says nothing about the request
        return PlainTextResponse("ask again", 503)
    return packed.response(request, "no-store")


# These keep the task and not its result, so readers who arrive meanwhile share the work.
@lru_cache(maxsize=1000)
def _shared_reply(request: str) -> asyncio.Task[Packed]:
    return asyncio.create_task(_pack(lambda: WORKERS.ask(request), "application/json", 1, SOLVES))


@cache
def _file(name: str) -> asyncio.Task[Packed]:
    def read() -> bytes:
        ours = assets.files()
        return ours[name] if name in ours else patches.static_file(_streamlit_files()[name])

    kind = TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    return asyncio.create_task(_pack(read, kind or "application/octet-stream", 6, FILES))


async def _pack(
    make: Callable[[], bytes], kind: str, level: int, threads: CapacityLimiter
) -> Packed:
    def pack() -> Packed:
        start, body = time.perf_counter(), make()
        seconds = time.perf_counter() - start
        return Packed(gzip.compress(body, level), kind, seconds)

    return await to_thread.run_sync(pack, limiter=threads)


@cache
def _streamlit_files() -> dict[str, Path]:
    """Streamlit never compresses them, and reads each from disk for every reader."""
    root = patches.static_folder()
    return {path.relative_to(root).as_posix(): path for path in root.glob("static/*/*.*")}


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    WORKERS.add()
    # Threads that import the same packages at once can be handed half a module.
    for module in (*KINDS.values(), "lessons.navigation"):
        resolve_name(module)
    for folder in catalog.LABS:
        catalog.lab(folder)
    # The port is known by now, and already listening.
    if os.environ.pop("REGCORE_OPEN_BROWSER", ""):
        prefix = st.get_option("server.baseUrlPath").strip("/")
        address = f"http://localhost:{st.get_option('server.port')}/{prefix}"
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
    yield
