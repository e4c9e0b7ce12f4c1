"""Everything that reaches past the public interface of Streamlit and Starlette.

`requirements.txt` pins the minor version of Streamlit that these were tested on.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import config, file_util, net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette import starlette_websocket

from regcore.data.tables.limits import MOST_BYTES


def apply() -> None:
    # On a request from an unknown origin, Streamlit would ask outside hosts for this machine's
    # addresses. No setting turns that off.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Otherwise the web server parks any upload above 1 MB in a temporary file.
    MultiPartParser.spool_max_size = 2 * MOST_BYTES


def is_host_allowed(host: str | None) -> bool:
    """Streamlit applies `server.allowedHosts` to its websocket alone."""
    return starlette_websocket.is_host_allowed(host)


def host_config() -> dict[str, Any]:
    """With no dialog to cover the page, and take the cursor, when the server is away."""
    return {"allowedOrigins": config.get_option("client.allowedOrigins"), "blockErrorDialogs": True}


def static_folder() -> Path:
    return Path(file_util.get_static_dir())


def static_file(path: Path) -> bytes:
    """Streamlit preloads its 374 KB icon font, by asking for a space. Now only letters do."""
    face = b"@font-face{font-family:Material Symbols Rounded;"
    content = path.read_bytes()
    return (
        content.replace(face, face + b"unicode-range:U+21-7E;")
        if path.suffix == ".css"
        else content
    )


def discard_upload(file_id: str) -> None:
    """Streamlit would keep its own copy until the session is collected."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def session_probe() -> Callable[[], bool]:
    """A function that tells any thread whether this reader is still connected."""
    context = get_script_run_ctx()
    session = context.session_id if context else ""
    return lambda: not runtime.exists() or runtime.get_instance().is_active_session(session)
