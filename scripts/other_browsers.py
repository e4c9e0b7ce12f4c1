"""Drive Debian's Firefox and WebKitGTK, which Playwright cannot, through their own WebDrivers.

Each gets a proxy that refuses, so that nothing gets past loopback.
"""

import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scripts.harness import PROJECTOR, free_port, wait_for_port

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}
# WebDriver's path for each command, and Marionette's name for it.
MARIONETTE = {
    "url": "Navigate",
    "refresh": "Refresh",
    "execute/sync": "ExecuteScript",
    "actions": "PerformActions",
}


@dataclass(frozen=True)
class Driver:
    send: Callable[[str, dict[str, Any]], Any]

    def evaluate(self, function: str, *args: Any) -> Any:
        script = f"return (\n{function}\n)(...arguments)"
        return self.send("execute/sync", {"script": script, "args": args})

    def wait_for(self, function: str, *args: Any, seconds: float = 60) -> Any:
        deadline = time.monotonic() + seconds
        while not (value := self.evaluate(function, *args)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"never true: {function} {args}")
            time.sleep(0.05)
        return value

    def drag(self, selector: str, *stops: tuple[float, float]) -> None:
        """With the button down, through these shares of an element's width and height."""
        find = """(selector) => {
            const node = document.querySelector(selector);
            node?.scrollIntoView({ block: "center" });
            return node?.getBoundingClientRect().toJSON();
        }"""
        box = self.wait_for(find, selector)
        points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stops]
        first, *others = [{"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *others, up])

    def click(self, selector: str) -> None:
        self.drag(selector, (0.5, 0.5))

    def type(self, text: str) -> None:
        self._act("key", [{"type": way, "value": c} for c in text for way in ("keyDown", "keyUp")])

    def _act(self, device: str, actions: list[dict[str, Any]]) -> None:
        self.send("actions", {"actions": [{"type": device, "id": device, "actions": actions}]})


@contextmanager
def _running(command: list[str], port: int, home: str, **more: str) -> Iterator[None]:
    """In a group of its own, so that the processes that it starts end with it."""
    env = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8", **more}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=env, stdout=quiet, stderr=quiet, process_group=0) as process:
        try:
            wait_for_port(port, process)
            yield
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _home_and_proxy() -> Iterator[tuple[str, dict[str, Any]]]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # it never listens
        at = f"127.0.0.1:{deaf.getsockname()[1]}"
        yield (
            home,
            {"proxyType": "manual", "httpProxy": at, "sslProxy": at, "noProxy": ["127.0.0.1"]},
        )


@contextmanager
def firefox() -> Iterator[Driver]:
    port = free_port()
    with _home_and_proxy() as (home, proxy):
        # In the profile, since Firefox would be on the network before a session could say so.
        settings = QUIET_FIREFOX | {"marionette.port": port, "network.proxy.type": 1}
        for kind in ("http", "ssl"):
            host, deaf = proxy[f"{kind}Proxy"].split(":")
            settings |= {f"network.proxy.{kind}": host, f"network.proxy.{kind}_port": int(deaf)}
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
        Path(home, "user.js").write_text("\n".join(lines), "utf-8")
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home]
        with (
            _running(command, port, home),
            socket.create_connection(("127.0.0.1", port), 120) as link,
            link.makefile("rb") as replies,
        ):

            def receive() -> Any:
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def call(name: str, body: dict[str, Any]) -> Any:
                message = json.dumps([0, 0, f"WebDriver:{name}", body])
                link.sendall(f"{len(message)}:{message}".encode())
                *_, error, result = receive()
                if error:
                    raise RuntimeError(error["message"])
                return (result or {}).get("value")

            receive()  # its greeting
            call("NewSession", {})
            call("SetWindowRect", PROJECTOR)
            yield Driver(lambda path, body: call(MARIONETTE[path], body))


@contextmanager
def webkit() -> Iterator[Driver]:
    port = free_port()

    def post(path: str, body: dict[str, Any]) -> Any:
        link = HTTPConnection("127.0.0.1", port, timeout=120)
        link.request("POST", path, json.dumps(body))
        response = link.getresponse()
        value = json.load(response)["value"]
        link.close()
        if response.status != 200:
            raise RuntimeError(value)
        return value

    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", f"--port={port}"]
    with (
        _home_and_proxy() as (home, proxy),
        _running(command, port, home, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1"),
    ):
        session = post("/session", {"capabilities": {"alwaysMatch": {"proxy": proxy}}})["sessionId"]
        yield Driver(lambda path, body: post(f"/session/{session}/{path}", body))
