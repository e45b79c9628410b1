"""What a duel's page shows. Nothing here holds the other side's hidden throw."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from flask import url_for

from app.game.duels import Duel, Duellist
from app.game.formats import Format
from app.game.match import Match, Score
from app.game.versus import VisibleMatch
from app.store.duels import StoredDuel
from app.web.language import _, commentary, player_name, without_markup

# Milliseconds between polls: quicker while only the other side's move is missing.
EAGER_POLLS, USUAL_POLLS = 400, 1000


class Scene(StrEnum):
    INVITED = "invited"
    PLAYING = "playing"
    ASKED_AGAIN = "asked-again"
    WANTS_REMATCH = "wants-rematch"
    WATCHING = "watching"
    DECLINED = "declined"
    CALLED_OFF = "called-off"


@dataclass(frozen=True)
class DuelPage:
    """A duel from the viewer's side or, for someone without a seat, from its creator's."""

    code: str
    poll: str | None
    poll_every: int
    scene: Scene
    title: Callable[[], str]  # worded for the viewer, and again for the link's preview
    language: str
    format: Format
    seated: bool
    may_leave: bool
    turn: int
    near: str  # the name of the side that it is seen from
    far: str | None  # None while the seat is free
    visible: VisibleMatch
    head_to_head: Score
    previous: Match | None
    status: str


def duel_page(stored: StoredDuel, side: int | None) -> DuelPage:
    duel = stored.state
    near, far = duel.seats[side or 0], duel.opposite(side)
    visible, scene = duel.versus.seen_by(side), _scene(duel, side)
    waits = side is not None and far is not None and (visible.you_threw or near.wants_rematch)
    return DuelPage(
        code=stored.code,
        poll=None if duel.ended else url_for("live.duel", code=stored.code, seen=stored.version),
        poll_every=EAGER_POLLS if waits else USUAL_POLLS,
        scene=scene,
        title=partial(_title, near, far),
        language=duel.language,
        format=duel.format,
        seated=side is not None,
        may_leave=side is not None and duel.lists_for(side),
        turn=near.turn,
        near=player_name(near.nickname),
        far=player_name(far.nickname) if far else None,
        visible=visible,
        head_to_head=duel.head_to_head.seen_by(side),
        previous=duel.previous and duel.previous.seen_by(side),
        status=_status(duel, side, scene),
    )


def _scene(duel: Duel, side: int | None) -> Scene:
    if duel.ended:
        return Scene.DECLINED if any(seat.declined for seat in duel.seats) else Scene.CALLED_OFF
    if side is None:
        return Scene.INVITED if duel.has_free_seat else Scene.WATCHING
    if duel.versus.match.over:
        return Scene.ASKED_AGAIN if duel.may_answer(side) else Scene.WANTS_REMATCH
    return Scene.PLAYING


def _title(near: Duellist, far: Duellist | None) -> str:
    name = player_name(near.nickname)
    if far is None:
        return without_markup(_("%(name)s challenges you to Rock Paper Scissors", name=name))
    return (
        f"{without_markup(commentary.versus(name, player_name(far.nickname)))} · {_('Rock Paper Scissors')}"
    )


def _status(duel: Duel, side: int | None, scene: Scene) -> str:
    if duel.ended:
        return _ending(duel, side)
    far = duel.opposite(side)
    if far is None or scene is Scene.PLAYING:
        return ""
    if scene is Scene.WATCHING:
        return _for_watchers(duel)
    if scene is Scene.WANTS_REMATCH:
        return _("Waiting for %(name)s…", name=player_name(far.nickname))
    if far.wants_rematch:
        return _("%(name)s wants a rematch!", name=player_name(far.nickname))
    score = duel.head_to_head.seen_by(side)
    return _("Head to head: %(wins)s–%(losses)s.", wins=score.wins, losses=score.losses)


def _ending(duel: Duel, side: int | None) -> str:
    ender, seat = next((index, seat) for index, seat in enumerate(duel.seats) if seat.left or seat.declined)
    if ender == side:
        return _("You said no to a rematch") if seat.declined else _("You left the duel")
    if seat.declined:
        return _("%(name)s said no to a rematch", name=player_name(seat.nickname))
    return _("%(name)s left the duel", name=player_name(seat.nickname))


def _for_watchers(duel: Duel) -> str:
    match = duel.versus.match
    if match.over:
        return _("They may play again.")
    first, second = (
        _("%(name)s is choosing", name=player_name(seat.nickname))
        if duel.versus.awaits(side)
        else _("%(name)s has thrown", name=player_name(seat.nickname))
        for side, seat in enumerate(duel.seats)
    )
    # Translators: As in "Round 2 of 3: Mia has thrown, Sam is choosing."
    return _("%(round)s: %(one)s, %(other)s.", round=commentary.next_round(match), one=first, other=second)
