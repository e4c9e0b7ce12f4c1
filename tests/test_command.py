import subprocess
import sys
from importlib import import_module
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from click.testing import CliRunner
from streamlit.web.server.server_util import is_url_from_allowed_origins

from lessons.kit.sharing import link_for_the_room
from regcore import cli
from scripts.harness import free_port, wait_for_port


def status(port, path, **headers):
    try:
        return (
            build_opener(ProxyHandler({}))
            .open(Request(f"http://127.0.0.1:{port}/{path}", headers=headers))
            .status
        )
    except HTTPError as error:
        return error.code


def test_the_command_serves_from_any_folder_on_loopback_only(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "regcore", "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for_port(port, process)
            assert status(port, "svd-shrinkage") == 200
            listening = [
                c.laddr.ip
                for c in psutil.Process(process.pid).net_connections()
                if c.status == "LISTEN"
            ]
            assert listening == ["127.0.0.1"]
        finally:
            process.kill()


def started_with(monkeypatch, addresses, *arguments):
    """The command's output, and the flags that it would give Streamlit. Nothing is started."""
    flags = []
    monkeypatch.setattr(cli, "own_addresses", lambda: addresses)
    monkeypatch.setattr("streamlit.web.cli.main", lambda given, **_: flags.extend(given))
    monkeypatch.setenv("REGCORE_CLASSROOM_HOST", "")
    return CliRunner().invoke(cli.main, arguments).output, flags


def test_only_classroom_listens_further_and_it_prints_the_address(monkeypatch):
    assert not any("address" in flag for flag in started_with(monkeypatch, ["192.0.2.7"])[1])
    output, flags = started_with(monkeypatch, ["192.0.2.7"], "--classroom", "--port", "9000")
    assert "http://192.0.2.7:9000" in output
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=192.0.2.7"} <= set(flags)
    assert (
        link_for_the_room("http://localhost:9000/admm?rho=1&present=1")
        == "http://192.0.2.7:9000/admm?rho=1"
    )


def test_a_classroom_needs_a_network(monkeypatch):
    output, flags = started_with(monkeypatch, [], "--classroom")
    assert ("no network" in output, flags) == (True, [])


def test_an_unknown_origin_causes_no_outside_look_up(monkeypatch):
    import_module("app")
    opened = []
    monkeypatch.setattr("socket.socket", lambda *given: opened.append(given) or 1 / 0)
    monkeypatch.setattr("socket.getaddrinfo", lambda *given: opened.append(given) or 1 / 0)
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert opened == []
