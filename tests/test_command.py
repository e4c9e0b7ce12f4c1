import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil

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
