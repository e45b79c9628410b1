"""What a challenge's page shows: everyone's scores, and only the viewer's own gestures."""

from dataclasses import dataclass

from flask import url_for

from app.game.challenges import Entry, Place, place_of, ranked
from app.game.computer import Opponent
from app.game.formats import TRY_ROUNDS
from app.game.ladder import CLEARED_BY
from app.store import challenges, tries
from app.store.challenges import Challenge
from app.web.http.addresses import public_url
from app.web.language import _, player_name, signed, without_markup
from app.web.language.labels import opponent_name
from app.web.live import watches
from app.web.tries.page import TryPage, try_page


@dataclass(frozen=True, slots=True)
class ChallengePage:
    code: str
    link: str
    opponent: Opponent
    bot_name: str | None
    edition: int
    creator: str
    net: int | None  # the score to beat, unless the dare is to beat a bot
    language: str  # its creator's
    ranked: list[tuple[int, Entry]]
    playing: list[Entry]
    poll: str
    pace_ms: int
    is_creator: bool
    removed: bool
    own_id: int | None
    try_: TryPage | None
    standing: Place | None
    share_text: str
    rounds: int = TRY_ROUNDS
    cleared_by: int = CLEARED_BY

    @property
    def dare(self) -> str:
        """The dare, worded as it is drawn: the link's preview has it in another language than the page."""
        return _dare(self.creator, self.net, self.opponent, self.bot_name)


def challenge_page(challenge: Challenge, player: str) -> ChallengePage:
    # The challenge was read before its entries, so a change in between only makes the poll answer early.
    own, entries = challenges.entry_of(challenge.code, player), challenges.board(challenge.code)
    played = tries.find(player, challenge.code) if own and not own.removed else None
    try_ = try_page(played) if played else None
    nets = [entry.net for entry in entries if entry.net is not None]
    pace_ms = round(1000 * watches.onlookers_pace(len(entries)))
    return ChallengePage(
        code=challenge.code,
        link=public_url(url_for("challenges.show", code=challenge.code)),
        opponent=challenge.opponent,
        bot_name=_bot_name(challenge),
        edition=challenge.edition,
        creator=player_name(challenge.nickname),
        net=challenge.net,
        language=challenge.language,
        ranked=ranked(entries),
        playing=[entry for entry in entries if entry.net is None],
        poll=url_for("live.challenge", code=challenge.code, seen=challenge.version, pace_ms=pace_ms),
        pace_ms=pace_ms,
        is_creator=challenge.creator == player,
        removed=bool(own and own.removed),
        own_id=own.id if own else None,
        try_=try_,
        standing=place_of(try_.match.score.net, nets) if try_ and try_.ending else None,
        share_text=_share_text(challenge, player, try_),
    )


def _share_text(challenge: Challenge, player: str, try_: TryPage | None) -> str:
    """What is sent with the link. It opens as the link's preview does, whoever sends it."""
    lines = [_dare(player_name(challenge.nickname), challenge.net, challenge.opponent, _bot_name(challenge))]
    if try_ is None or try_.ending is None:
        return without_markup(lines[0])
    if challenge.bot or player != challenge.creator:
        lines.append(_("My score: %(score)s", score=signed(try_.match.score.net)))
    return "\n".join([*map(without_markup, lines), try_.ending.squares])


def _bot_name(challenge: Challenge) -> str | None:
    return challenge.bot.name if challenge.bot else None


def _dare(name: str, net: int | None, opponent: Opponent, bot_name: str | None) -> str:
    if net is None:
        # Translators: As in "Can you beat Mia's bot, Crusher?"
        return _("Can you beat %(name)s’s bot, %(bot)s?", name=name, bot=player_name(bot_name or ""))
    # Translators: As in "Mia scored +9 against Echo. Can you?"
    return _(
        "%(name)s scored %(score)s against %(rival)s. Can you?",
        name=name,
        score=signed(net),
        rival=opponent_name(opponent),
    )
