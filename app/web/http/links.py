"""Links as they arrive. An address that names no page leads to the one that was meant, if that is clear."""

from collections.abc import Iterator
from urllib.parse import parse_qsl, urlencode

import regex
from flask import current_app, request, url_for
from werkzeug import Response
from werkzeug.exceptions import NotFound

from app.game.codes import read_code, unmangled
from app.web.forms import see

_END_OF_LINK = regex.compile(
    r'(?!\.)[\s>"\p{Close_Punctuation}\p{Final_Punctuation}\p{Terminal_Punctuation}]'
)
_CODE_ALONE = regex.compile(r"/join\W(?P<code>.+)|/(?P<code>[^/]+)")


def lead_to_the_page_meant() -> Response | None:
    if request.method not in ("GET", "HEAD") or not isinstance(request.routing_exception, NotFound):
        return None
    path, *glued_on = regex.split(r"[?&#]", unmangled(request.path))
    query = dict(parse_qsl("&".join(glued_on))) | request.args.to_dict()
    # A sub-path is still there if its own case or ending was changed.
    for spelling in (path.lower(), path.lower().removeprefix(request.script_root.lower())):
        for mended in _mended(spelling):
            if page := _page_at(mended, query):
                return see(page)
    return None


def _mended(path: str) -> Iterator[str]:
    """The path without stray slashes and closing punctuation; then also without the words that ran on."""
    for kept in (path, _END_OF_LINK.split(path)[0]):
        yield "/" + "/".join(filter(None, regex.sub(r"(?r)[\W_]+$", "", kept).split("/")))


def _page_at(path: str, query: dict[str, str]) -> str | None:
    """The address of the page at this path, built anew from its route so that it cannot lead off the site."""
    routes = current_app.url_map.bind("")
    if routes.test(path, "GET"):
        endpoint, values = routes.match(path, "GET")
        code = read_code(values.get("code", ""))
        page = url_for(endpoint, **{**values, "code": code} if code else values)
        return f"{page}?{urlencode(query)}" if query else page
    alone = _CODE_ALONE.fullmatch(path)
    if alone and (read_code(alone["code"]) or path.startswith("/join/")):
        return url_for("codes.enter", code=alone["code"])
    return None
