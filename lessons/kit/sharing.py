"""The link to a screen, as text and as a QR code."""

import os
from typing import Annotated
from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec import Meta, Struct

from lessons.kit.markup import code, inline, joined, tag
from lessons.kit.text import Text
from regcore.messages import Language

OWN_MACHINE = ("localhost", "127.0.0.1", "::1")
MOST_IN_A_CODE = 2000  # bytes


class Sharing(Struct):
    address: Annotated[str, Meta(max_length=20_000)]
    language: Language = "en"

    def __post_init__(self) -> None:
        link_for_the_room(self.address)  # refuses what is no address


def link_for_the_room(address: str) -> str:
    """Phones want the ordinary page, and cannot reach the lecturer's "localhost"."""
    parts, host = urlsplit(address), os.environ.get("REGCORE_CLASSROOM_HOST")
    if host and parts.hostname in OWN_MACHINE:
        parts = parts._replace(netloc=f"{host}:{parts.port}" if parts.port else host)
    query = [(name, value) for name, value in parse_qsl(parts.query) if name != "present"]
    return parts._replace(query=urlencode(query)).geturl()


def share(request: Sharing) -> str:
    import segno  # only this dialog needs it

    t, link = Text("kit", request.language), link_for_the_room(request.address)
    fits = len(link.encode()) <= MOST_IN_A_CODE
    picture = fits and segno.make_qr(link, error="l").svg_data_uri(scale=8, light="#fff")
    return joined(
        code(link, "text"),
        picture and tag("img", src=picture, alt=t("share.alt"), class_="rl-qr"),
        urlsplit(link).hostname in OWN_MACHINE
        and tag("p", inline(t("share.local")), class_="rl-small"),
    )
