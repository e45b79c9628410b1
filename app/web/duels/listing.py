"""The lists on "Play a friend": a player's duels and groups, and the dot while a friend in one is waiting."""

from dataclasses import dataclass

from flask import session, url_for

from app.game.duels import Duel
from app.game.rules import CLASSIC
from app.store import duels
from app.store.duels import StoredDuel
from app.store.rooms import groups
from app.store.rooms.groups import SeatInGroup
from app.web.language import _, ngettext, player_name
from app.web.language.labels import format_title, rules_title
from app.web.player import player_id
from app.web.rooms.access import playing_url
from app.web.rooms.names import room_title


@dataclass(frozen=True)
class ListedGame:
    url: str
    code: str
    title: str
    details: list[str]
    status: str
    calls: bool  # it waits for the viewer


def friend_waits() -> bool:
    """Whether to show the dot. Every page asks, so the session says whether there is anywhere to look."""
    if "has_duels" in session and calling_duels():
        return True
    return "has_groups" in session and any(seat.is_awaited for seat in groups.of_player(player_id()))


def calling_duels() -> list[StoredDuel]:
    """The duels in which a friend is waiting for the player."""
    player = player_id()
    return [stored for stored in duels.with_friends(player) if stored.state.waits_for(_side(stored, player))]


def duel_rows(theirs: list[StoredDuel]) -> list[ListedGame]:
    sided = [(stored, _side(stored, player_id())) for stored in theirs]
    return _calls_first([_duel_row(stored, side) for stored, side in sided if stored.state.lists_for(side)])


def group_rows() -> list[ListedGame]:
    return _calls_first([_group_row(seat) for seat in groups.of_player(player_id())])


def _side(stored: StoredDuel, player: str) -> int:
    return stored.side_of(player) or 0


def _calls_first(rows: list[ListedGame]) -> list[ListedGame]:
    return sorted(rows, key=lambda row: not row.calls)


def _age(days: int) -> list[str]:
    return [ngettext("%(count)s day ago", "%(count)s days ago", days)] if days else []


def _duel_row(stored: StoredDuel, side: int) -> ListedGame:
    duel = stored.state
    far, score = duel.opposite(side), duel.versus.match.score.seen_by(side)
    details = [format_title(duel.format)]
    if duel.rules != CLASSIC:
        details.append(rules_title(duel.rules))
    title = _("Open challenge")
    if far:
        name = player_name(far.nickname)
        title = _("%(name)s, %(wins)s–%(losses)s", name=name, wins=score.wins, losses=score.losses)
    url = url_for("duels.show", code=stored.code)
    return ListedGame(url, stored.code, title, details + _age(stored.idle_days), *_duel_status(duel, side))


def _duel_status(duel: Duel, side: int) -> tuple[str, bool]:
    far = duel.opposite(side)
    if far and far.left:
        return _("They left"), False
    if duel.may_throw(side):
        return _("Your turn"), True
    if duel.waits_for(side):
        return _("Wants a rematch"), True
    if duel.ended or duel.may_answer(side):
        return _("Finished"), False
    return _("Waiting for them") if far else _("Waiting for a friend"), False


def _group_row(seat: SeatInGroup) -> ListedGame:
    room = seat.room
    details = _age(seat.idle_days)
    return ListedGame(
        playing_url(room), room.code, room_title(room), details, _group_status(seat), seat.is_awaited
    )


def _group_status(seat: SeatInGroup) -> str:
    if seat.latest is None:
        # Translators: Beside a group of friends, in a list.
        return _("Not started yet")
    if seat.latest.ended:
        return _("Finished")
    return _("Your turn") if seat.is_awaited else _("Waiting for the others")
