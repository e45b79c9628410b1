"""A session as JSON. Each part is read alone, so one that cannot be read costs the player no other."""

import logging
from collections.abc import Mapping
from datetime import date
from typing import Any

import msgspec

from app.game.solo import Solo
from app.game.tallies import Tallies
from app.store.database.documents import Document

# The text of each part that could not be read stays here, for whoever runs the site to mend.
SET_ASIDE = "set_aside"
# Any other part comes back as plain JSON.
_TYPES: dict[str, Any] = {
    "solo": Solo,
    "tallies": Tallies,
    "latest_daily": date,
    "nickname": str,
    "language": str,
    "start_settings": dict[str, dict[str, str]],
    "csrf_token": str,
    "refused": dict[str, str],
    "held_code": tuple[str, str],
    "_flashes": list[tuple[str, str]],
    SET_ASIDE: dict[str, str],
}
_DOCUMENT: Document[Any] = Document(dict[str, msgspec.Raw])


def dumps(parts: Mapping[str, Any]) -> str:
    return _DOCUMENT.dumps(parts)


def loads(text: str) -> dict[str, Any]:
    parts, unreadable = {}, {}
    try:
        stored = _DOCUMENT.loads(text)
    except msgspec.DecodeError:
        stored, unreadable = {}, {"session": text}
    for name, part in stored.items():
        try:
            parts[name] = msgspec.json.decode(part, type=_TYPES.get(name, Any))
        except msgspec.DecodeError:
            unreadable[name] = bytes(part).decode()
    if unreadable:
        logging.getLogger(__name__).warning("Set aside, as it cannot be read: %s", ", ".join(unreadable))
        parts[SET_ASIDE] = parts.get(SET_ASIDE, {}) | unreadable
    return parts
