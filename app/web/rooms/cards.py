"""The cards from which a host starts an activity. Each remembers how they last set it, in any room."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import session

from app.web import forms
from app.web.language.labels import Option


@dataclass(frozen=True)
class Card:
    name: str  # its picture in `thumbnails.html` has it too
    title: str
    about: str
    button: str
    values: Mapping[str, str]  # what its fields hold
    minutes: int = 0
    is_lesson: bool = False
    fields: str = "rooms/cards/rules.html"  # the template that draws them
    opponents: Sequence[Option] = ()
    may_be_homework: bool = False

    @property
    def asked_again(self) -> bool:
        return forms.kept("lesson") == self.name


def of_game(kind: str, title: str, about: str, button: str, *, minutes: int) -> Card:
    """The card of an activity whose only setting is the number of gestures."""
    return Card(kind, title, about, button, filled_in(kind, {"rules": "classic"}), minutes)


def filled_in(name: str, usual: Mapping[str, str]) -> dict[str, str]:
    """What was sent, if this card has just been refused, or else what it last started."""
    if forms.kept("lesson") != name:
        return {**usual, **last_time(name)}
    unticked = {"hidden": "no", "rules": "classic"}  # such a box is not sent
    return {field: str(forms.kept(field, unticked.get(field, value))) for field, value in usual.items()}


def last_time(name: str) -> dict[str, str]:
    settings: dict[str, str] = session.get("start_settings", {}).get(name, {})
    return settings


def remember(name: str, settings: Mapping[str, str]) -> None:
    session["start_settings"] = session.get("start_settings", {}) | {name: dict(settings)}
