"""A reader as the server sees one, light enough to run by the hundred beside it."""

import asyncio
import json
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection


class Line:
    """One kept-alive HTTP connection on loopback. A full client costs more than the server."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def fetch(self, path: str, body: bytes | None = None) -> bytes:
        """The body as it was sent, which may be compressed."""
        if self.streams:
            try:
                return await self._exchange(*self.streams, path, body)
            except (EOFError, ConnectionError):  # closed while idle; a browser tries again too
                self.close()
        self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._exchange(*self.streams, path, body)

    @staticmethod
    async def _exchange(
        reader: asyncio.StreamReader, writer: asyncio.StreamWriter, path: str, body: bytes | None
    ) -> bytes:
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        head += f"Accept-Encoding: gzip\r\nContent-Length: {len(body or b'')}\r\n\r\n"
        writer.write(head.encode() + (body or b""))
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines if line)
        content = await reader.readexactly(int(headers["content-length"]))
        if " 200 " not in status:
            raise RuntimeError(f"{path}: {status}")
        return content

    async def ask(self, request: dict[str, Any], shared: bool) -> bytes:
        text = json.dumps(request, separators=(",", ":"))
        if shared:
            return await self.fetch(f"/ask?{urlencode({'request': text})}")
        return await self.fetch("/ask", text.encode())

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()


async def open_page(socket: ClientConnection, slug: str) -> None:
    """Ask Streamlit for a page as the browser would, and wait until its script has finished."""
    message = BackMsg()
    message.rerun_script.page_name = slug
    await socket.send(message.SerializeToString())
    while True:
        reply = ForwardMsg.FromString(bytes(await socket.recv(decode=False)))
        if reply.HasField("script_finished"):
            return
        if reply.delta.new_element.HasField("alert"):
            raise RuntimeError(f"{slug}: {reply.delta.new_element.alert.body}")
