"""A player's duels: their list, and the mark on every page while one awaits their throw."""

from dataclasses import dataclass

from flask import session, url_for

from app.game.duel import Duel, Duellist
from app.game.rules import CLASSIC
from app.store import duels
from app.store.duels import StoredDuel
from app.web.language import _, ngettext, player_name
from app.web.language.labels import format_title, rules_title
from app.web.player import player_id


@dataclass(frozen=True)
class DuelRow:
    url: str
    code: str
    title: str
    details: list[str]
    status: str
    calls: bool  # it waits for the viewer


def listed(theirs: list[StoredDuel]) -> list[tuple[StoredDuel, int]]:
    """The duels that the player has not left, each with their side."""
    sided = [(stored, stored.side_of(player_id()) or 0) for stored in theirs]
    return [(stored, side) for stored, side in sided if stored.state.lists_for(side)]


def rows(theirs: list[StoredDuel]) -> list[DuelRow]:
    return sorted((_row(stored, side) for stored, side in listed(theirs)), key=lambda row: not row.calls)


def awaits_throw() -> bool:
    """Whether a friend is kept waiting."""
    # Sessions from before there was a `has_duels` got a nickname with their first duel.
    if not session.get("has_duels", "nickname" in session):
        return False
    theirs = listed(duels.of_player(player_id()))
    return any(stored.state.may_throw(side) and stored.second_player for stored, side in theirs)


def _row(stored: StoredDuel, side: int) -> DuelRow:
    duel = stored.state
    far, score = duel.opposite(side), duel.versus.match.score.seen_by(side)
    details = [format_title(duel.format)]
    if duel.rules != CLASSIC:
        details.append(rules_title(duel.rules))
    if days := stored.idle_days:
        details.append(ngettext("%(count)s day ago", "%(count)s days ago", days))
    title = _("Open challenge")
    if far:
        name = player_name(far.nickname)
        title = _("%(name)s, %(wins)s–%(losses)s", name=name, wins=score.wins, losses=score.losses)
    url = url_for("duels.show", code=stored.code)
    return DuelRow(url, stored.code, title, details, *_status(duel, side, far))


def _status(duel: Duel, side: int, far: Duellist | None) -> tuple[str, bool]:
    if far and far.left:
        return _("They left"), False
    if duel.may_throw(side):
        return _("Your turn"), True
    if far and far.wants_rematch and duel.may_answer(side):
        return _("Wants a rematch"), True
    if duel.ended or duel.may_answer(side):
        return _("Finished"), False
    return _("Waiting for them") if far else _("Waiting for a friend"), False
