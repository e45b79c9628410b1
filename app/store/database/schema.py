"""The database's tables, as they stand after the last migration. Times are seconds since 1970."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

from app.game import table as game
from app.game.bots import Bot
from app.game.daily import Daily
from app.game.duels import Duel
from app.game.league.clocks import Clocks
from app.game.league.scores import Scores
from app.game.league.site_bots import SiteBot
from app.game.practice import Practice, Practising
from app.game.tries import Try
from app.store.database.documents import Document, Part

metadata = MetaData()


def _player() -> ForeignKey:
    """For what is one player's alone. Their seats, duels and entries stay for the others."""
    return ForeignKey("players.id", ondelete="CASCADE")


site = Table(
    "site",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("session", Text, nullable=False),
    Column("version", Integer, nullable=False),  # of the session
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("matches", Integer, nullable=False, server_default="0"),  # the last number that history gave one
    Column("code_hash", Text, unique=True, index=True),  # of their code to keep
)

browsers = Table(
    "browsers",
    metadata,
    Column("id", Text, primary_key=True),  # a hash of its cookie
    Column("player", Text, _player(), nullable=False, index=True),
    Column("number", Integer, nullable=False),  # in the order that the player's browsers came
    Column("notes", Text),  # the parts of the session that are for its next page
    Column("tunnel", Text),  # the address for which it has its cookie, if that lasts only until a restart
    sqlite_with_rowid=False,
)

answered_forms = Table(
    "answered_forms",
    metadata,
    Column("contents", Text, primary_key=True),
    Column("player", Text, primary_key=True, index=True),  # a form may have ended them: no foreign key
    Column("csrf_token", Text, nullable=False),
    Column("location", LargeBinary, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)

handovers = Table(
    "handovers",
    metadata,
    Column("id", Text, primary_key=True),  # a hash of its token
    Column("cookie", LargeBinary, nullable=False),  # masked by its token
    Column("expires_at", BigInteger, nullable=False),
)

device_links = Table(
    "device_links",
    metadata,
    Column("browser_id", Text, ForeignKey("browsers.id", ondelete="CASCADE"), primary_key=True),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("salt", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),  # 0 once it is used
    Column("page", Text),  # where it was made
)

history = Table(
    "history",
    metadata,
    Column("player", Text, _player(), primary_key=True),
    Column("number", Integer, primary_key=True),  # counts the player's rounds from 1
    Column("played_at", BigInteger, nullable=False),
    Column("match", Integer, nullable=False),
    Column("format", Text, nullable=False),
    Column("opponent", Text, nullable=False),
    Column("gesture", Text),  # NULL for a forfeit
    Column("opponent_gesture", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("randomised", Boolean, nullable=False),
    Column("rules", Text, nullable=False, server_default="classic"),
    sqlite_with_rowid=False,
)

# A cache: any row can be rebuilt from history.
learners = Table(
    "learners",
    metadata,
    Column("player", Text, _player(), primary_key=True),
    Column("seen", Integer, nullable=False),  # the last history number that the state has learned
    Column("state", LargeBinary, nullable=False),
)

bots = Table(
    "bots",
    metadata,
    Column("player", Text, _player(), primary_key=True),
    Column("bot", Part(Bot), nullable=False),
)

practices = Table(
    "practices",
    metadata,
    Column("player", Text, _player(), primary_key=True),
    Column("kind", Text, primary_key=True),  # of bot: built, or a program
    Column("number", Integer, nullable=False),  # counts the player's Practices of both kinds
    Column("state", Part(Practice), nullable=False),
)

tries = Table(
    "tries",
    metadata,
    Column("player", Text, _player(), primary_key=True),
    Column("slot", Text, primary_key=True),  # "ladder", "daily", or a challenge's code
    Column("challenge", Text, ForeignKey("challenges.code", ondelete="CASCADE"), index=True),
    Column("match_number", Integer),  # a column, so that a reset can take it back
    Column("state", Part(Try), nullable=False),
)

dailies = Table(
    "dailies",
    metadata,
    Column("player", Text, _player(), primary_key=True),
    Column("state", Part(Daily), nullable=False),
    # The latest finished try's, so that a day's scores can be counted without reading any state.
    Column("day", Text, index=True),
    Column("net", Integer),
)

duels = Table(
    "duels",
    metadata,
    Column("code", Text, primary_key=True),
    Column("first_player", Text, nullable=False, index=True),
    Column("second_player", Text, index=True),
    Column("version", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("state", Part(Duel), nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),  # secret: polls use it, so that they cannot be used to try codes
    Column("code", Text, nullable=False, unique=True),
    Column("title", Text, nullable=False),
    Column("host_key", Text, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("generated_names", Boolean, nullable=False),
    Column("is_group", Boolean, nullable=False, server_default=false()),
    Column("pretend", Boolean, nullable=False, server_default=false()),
    Column("paused", Boolean, nullable=False, server_default=false()),
    Column("showing", Text, nullable=False, server_default=""),
    Column("language", Text, nullable=False, server_default="en"),
    Column("moved_at", BigInteger, nullable=False, server_default="0"),  # kept up only in a group
    # What polls compare. Each page watches no more than it shows.
    Column("version", Integer, nullable=False),  # rises with every change that no seat's version shows
    Column("phase", Integer, nullable=False),  # with the settings, and as an activity starts or ends
    Column("progress", Integer, nullable=False),  # as something is settled that onlookers follow
    Column("expires_at", BigInteger, nullable=False, index=True),
)

hosts = Table(
    "hosts",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("player", Text, primary_key=True, index=True),
)

seats = Table(
    "seats",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("player", Text, nullable=False),
    Column("nickname", Text, nullable=False),
    Column("nickname_key", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("vacated", Boolean, nullable=False),  # its player left
    Column("freed", Boolean, nullable=False, server_default=false()),
    Column("unclaimed", Boolean, nullable=False, server_default=false()),  # freed with all the others
    Column("former_player", Text),  # see `rooms/returning.py`
    Column("away", Boolean, nullable=False, server_default=false()),
    Column("pretend", Boolean, nullable=False, server_default=false()),
    Column("turn", Integer, nullable=False),
    Column("version", Integer, nullable=False),  # rises whenever this player's table changes
    Column("table_id", Integer, index=True),  # the latest that they sat at
    Column("previous_table_id", Integer),
    Index("ix_seats_player", "player", "room_id"),
    Index("ix_seats_nickname", "room_id", "nickname_key"),
)

activities = Table(
    "activities",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("started_at", BigInteger),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),  # a document of that kind
    UniqueConstraint("room_id", "number"),
)

room_tables = Table(
    "room_tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column(
        "activity_id", Integer, ForeignKey("activities.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("state", Document(game.Table), nullable=False),
    Column("memory", LargeBinary),  # the computer's: it can be large, and only a throw needs it
)

room_rounds = Table(
    "room_rounds",
    metadata,
    Column("table_id", Integer, ForeignKey("room_tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("side", Integer, primary_key=True),
    Column("seat_id", Integer, nullable=False),
    Column("partner_id", Integer),  # NULL for the computer, and where a throw met several
    Column("gesture", Text),  # NULL for a forfeit
    Column("opponent_gesture", Text),
    Column("outcome", Text, nullable=False),
    Column("randomised", Boolean, nullable=False),
    Column("counted", Boolean, nullable=False),  # true of one line of each round
    Column("gestures", Integer),  # how many different ones the round had
    Column("played_at", BigInteger),  # this and the next are NULL in rounds from before version 2.0
    Column("made_up", Boolean),  # it was played after a reopening
    sqlite_with_rowid=False,
)

credits = Table(
    "credits",
    metadata,
    Column("activity_id", Integer, ForeignKey("activities.id", ondelete="CASCADE"), primary_key=True),
    Column("seat_id", Integer, primary_key=True),
    Column("prediction", Text),
    Column("answers", Integer, nullable=False, server_default="0"),  # how many the student has sent
    Column("answer_right", Boolean),
    Column("rivals_beaten", Integer),  # in their best Practice while a league's entries were open
    Column("practised_at", BigInteger),
)

challenges = Table(
    "challenges",
    metadata,
    Column("code", Text, primary_key=True),
    Column("creator", Text, nullable=False, index=True),
    Column("nickname", Text, nullable=False),
    Column("net", Integer),  # the score to beat, or else
    Column("bot", Part(Bot)),  # a copy of the creator's bot, or else
    Column("is_daily", Boolean, nullable=False, server_default=false()),  # a friends' board
    Column("edition", Integer, nullable=False, server_default="1"),  # among the creator's bots of one name
    Column("opponent", Text, nullable=False),
    Column("language", Text, nullable=False),  # of the link's preview
    Column("version", Integer, nullable=False),  # rises whenever the board changes
    Column("expires_at", BigInteger, nullable=False, index=True),
)

challenge_entries = Table(
    "challenge_entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, ForeignKey("challenges.code", ondelete="CASCADE"), nullable=False),
    Column("player", Text, nullable=False, index=True),
    Column("nickname", Text, nullable=False),
    Column("nickname_key", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("net", Integer),  # NULL until the try is finished
    UniqueConstraint("code", "player"),
    # A page may still offer to remove somebody who has left, so their id must go to nobody else.
    sqlite_autoincrement=True,
)

programs = Table(
    "programs",
    metadata,
    Column("player", Text, _player(), primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("copy", Integer, nullable=False),  # rises each time that it starts
    Column("series", Integer, nullable=False),  # rises with each Practice or league that it is given
    Column("called_at", BigInteger, nullable=False),  # in milliseconds, or 0 once it has ended
    Column("played_at", BigInteger, nullable=False),  # in milliseconds
    Column("league_id", Text, index=True),  # no foreign key, so that deleting a room waits for no program
    Column("side", Integer, nullable=False),
    Column("practice", Part(Practising)),
    Column("poll_key", Text, index=True),  # by which its owner's page follows it, and no secret
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),  # random, since SQLite may give a deleted activity's id to another
    Column(
        "activity_id", Integer, ForeignKey("activities.id", ondelete="CASCADE"), nullable=False, unique=True
    ),
    Column("played", Integer, nullable=False),
    Column("clocks", Document(Clocks), nullable=False),
)

league_matches = Table(
    "league_matches",
    metadata,
    Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True),
    Column("scores", Document(Scores), nullable=False),
    Column(
        "minds", Document(dict[int, SiteBot]), key="site_bots", nullable=False
    ),  # with built bots' rules, so no page reads it
)

# What programs have thrown in the coming round.
league_throws = Table(
    "league_throws",
    metadata,
    Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True),
    Column("side", Integer, primary_key=True),
    Column("letters", Text, nullable=False),
    Column("number", Integer, nullable=False, server_default="0"),  # of the round, in case it has just ended
    Column("stored_at", BigInteger, nullable=False, server_default="0"),  # in milliseconds
    sqlite_with_rowid=False,
)

league_rounds = Table(
    "league_rounds",
    metadata,
    Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True),
    Column("side", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("mine", Text, nullable=False),  # a letter for each match, which is small for a forfeit
    Column("theirs", Text, nullable=False),
)
