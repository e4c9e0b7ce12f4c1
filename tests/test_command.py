import os
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from click.testing import CliRunner

from lessons.kit.sharing import link_for_the_room
from regcore.command import main as cli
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
    monkeypatch.setenv("REGCORE_OPEN_BROWSER", "")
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


def test_the_command_opens_a_browser_on_the_page_that_it_serves(tmp_path):
    port, seen, browser = free_port(), tmp_path / "seen", tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(seen)!r}, 'w').write(sys.argv[1])")
    environment = os.environ | {"BROWSER": f'"{sys.executable}" "{browser}" %s'}
    command = [sys.executable, "-m", "regcore", "--port", str(port)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            for _ in range(1200):
                if seen.exists() and seen.read_text():
                    break
                time.sleep(0.05)
            assert seen.read_text() == f"http://localhost:{port}/"
            assert status(port, "") == 200
        finally:
            process.kill()
