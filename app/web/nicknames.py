"""Giving a player a nickname, in a duel, a room or wherever else one is shown."""

from collections.abc import Callable, Iterable

import regex
from flask import current_app, request, session

from app.game.nicknames import MAX_NICKNAME_LENGTH, generate_nickname, nickname_key, readings
from app.game.text import length, tidy
from app.web.chance import rng
from app.web.forms import ask_again
from app.web.language import N_, _, ngettext, player_name

IsTaken = Callable[[str], bool]

# What pages call those who have no nickname.
_RESERVED = (N_("You"), N_("Computer"), N_("Learner"), N_("Removed player"))
# Translators: Nicknames for players who type none. Do not translate them one by one: write about 100 that
# sound friendly in your language and suit any child, of 20 characters at most, with commas between them.
_STOCK = N_(
    "Bold Badger, Bold Falcon, Bold Lynx, Brave Bison, Brave Otter, Brave Robin, Breezy Crane, Breezy Gecko, "
    "Breezy Puffin, Bright Finch, Bright Lemur, Bright Toucan, Calm Heron, Calm Koala, Calm Moose, "
    "Cheery Llama, Cheery Newt, Cheery Quokka, Clever Fox, Clever Orca, Clever Raven, Cosmic Owl, "
    "Cosmic Panda, Cosmic Tapir, Daring Dingo, Daring Eagle, Daring Ocelot, Eager Ferret, Eager Ibis, "
    "Eager Wombat, Epic Gecko, Epic Tiger, Epic Zebra, Fair Falcon, Fair Heron, Fair Panda, Gentle Bison, "
    "Gentle Orca, Gentle Tapir, Grand Eagle, Grand Moose, Grand Toucan, Happy Badger, Happy Koala, "
    "Happy Puffin, Jazzy Lemur, Jazzy Newt, Jazzy Zebra, Jolly Llama, Jolly Otter, Jolly Wombat, Keen Crane, "
    "Keen Lynx, Keen Owl, Kind Dingo, Kind Quokka, Kind Robin, Lively Ferret, Lively Finch, Lively Ocelot, "
    "Lucky Fox, Lucky Ibis, Lucky Tiger, Merry Moose, Merry Panda, Merry Raven, Mighty Bison, Mighty Newt, "
    "Mighty Orca, Nimble Gecko, Nimble Lemur, Nimble Otter, Noble Crane, Noble Llama, Noble Tiger, "
    "Plucky Badger, Plucky Puffin, Plucky Robin, Quick Dingo, Quick Quokka, Quick Zebra, Sharp Eagle, "
    "Sharp Ferret, Sharp Heron, Snappy Ibis, Snappy Tapir, Snappy Toucan, Sunny Finch, Sunny Koala, "
    "Sunny Wombat, Swift Falcon, Swift Fox, Swift Ocelot, Witty Lynx, Witty Owl, Witty Raven, Zesty Gecko, "
    "Zesty Koala, Zesty Otter, Zesty Zebra"
)


def among(nicknames: Iterable[str]) -> IsTaken:
    """An `is_taken` for nicknames that are at hand."""
    keys = set(map(nickname_key, nicknames))
    return lambda nickname: nickname_key(nickname) in keys


_NONE_TAKEN = among(())


def read(asking_page: str, is_taken: IsTaken = _NONE_TAKEN) -> str:
    """The form's nickname, or a generated one if it is blank. A form with no such box keeps the last one."""
    typed = tidy(request.form.get("name", session.get("nickname", "")))
    if typed and (objection := _objection(typed, is_taken)):
        ask_again(objection, asking_page, "name")
    session["nickname"] = nickname = typed or generated(is_taken)
    return nickname


def generated(is_taken: IsTaken = _NONE_TAKEN) -> str:
    """A free nickname in the player's language."""
    stock = [name for entry in regex.split(r"\p{Terminal_Punctuation}", _(_STOCK)) if (name := entry.strip())]
    return generate_nickname(rng, stock, is_taken)


def is_reserved(name: str) -> bool:
    return any(map(among(_reserved()), readings(name)))


def _objection(nickname: str, is_taken: IsTaken) -> str | None:
    if length(nickname) > MAX_NICKNAME_LENGTH:
        return ngettext(
            "That nickname is too long: the limit is %(count)s character.",
            "That nickname is too long: the limit is %(count)s characters.",
            MAX_NICKNAME_LENGTH,
        )
    if is_reserved(nickname):
        return _("“%(name)s” is taken by the game itself. Try another nickname.", name=player_name(nickname))
    if any(map(is_taken, readings(nickname))):
        return _("“%(name)s” is taken here. Try another nickname.", name=player_name(nickname))
    return None


def _reserved() -> list[str]:
    """The reserved names in every language, since the other players may read the page in any of them."""
    catalogues = current_app.extensions["catalogues"].values()
    return [*_RESERVED, *(catalogue.gettext(name) for catalogue in catalogues for name in _RESERVED)]
