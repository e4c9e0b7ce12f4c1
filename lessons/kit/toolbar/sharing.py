"""The link to this screen, as text and as a QR code."""

import os
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st

from lessons.kit.text import Text

OWN_MACHINE = ("localhost", "127.0.0.1", "::1")


def link_for_the_room(address: str) -> str:
    """Phones want the ordinary page, and cannot reach the lecturer's "localhost"."""
    parts, host = urlsplit(address), os.environ.get("REGCORE_CLASSROOM_HOST")
    if host and parts.hostname in OWN_MACHINE:
        parts = parts._replace(netloc=f"{host}:{parts.port}" if parts.port else host)
    query = [(name, value) for name, value in parse_qsl(parts.query) if name != "present"]
    return parts._replace(query=urlencode(query)).geturl()


def show_share(address: str, t: Text) -> None:
    import segno  # only this dialog needs it

    link = link_for_the_room(address)
    st.code(link, language=None, wrap_lines=True)
    code = segno.make_qr(link, error="l").svg_data_uri(scale=8, light="#fff")
    style = "display: block; width: min(100%, 55vh); margin: auto"
    st.html(f'<img src="{code}" alt="{t("share.alt")}" style="{style}">')
    if urlsplit(link).hostname in OWN_MACHINE:
        st.caption(t("share.local"))
