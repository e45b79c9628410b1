"""Making this browser another player, by a link or by a code to keep."""

from collections.abc import Callable

from flask import render_template

from app.store.players import browsers, players, sessions
from app.web import belongings, player


def question(other: str, action: str, **fields: str) -> str:
    """The page that asks first, and says what each of the two players has."""
    return render_template(
        "devices/offer.html",
        action=action,
        fields=fields,
        nickname=players.session_of(other).get("nickname"),
        theirs=belongings.of(other),
        own=belongings.own(),
        can_come_back=browsers.can_come_back(sessions.current().browser),
    )


def become(find_other: Callable[[], str | None]) -> bool:
    """Become the player that is found, and say whether there was one."""
    session = sessions.current()
    if other := find_other():
        players.lock_together(player.player_id(), other)
    # Both as they stand now that nobody else can use the link, or sign either browser out.
    browser = browsers.find(session.sid)
    if other is None or find_other() != other or browser is None or browser.player != player.player_id():
        return False
    if other != browser.player:
        if not browsers.can_come_back(browser):
            player.leave_games()
        browsers.move(browser, other)
    session.is_given_up = True
    return True
