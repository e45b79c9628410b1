"""The tables as they stand after the last migration. Times are seconds since 1970."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from app.game.bracket import Bracket
from app.game.computer import SealedThrow
from app.game.duel import Duel
from app.game.pool import Pool
from app.game.versus import Versus
from app.store.documents import Document

metadata = MetaData()

site = Table(
    "site",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),  # a hash of the cookie, so that a backup signs nobody in
    Column("player", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)

history = Table(
    "history",
    metadata,
    Column("player", Text, primary_key=True),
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
    Column("player", Text, primary_key=True),
    Column("seen", Integer, nullable=False),  # the last history number that the state has learned
    Column("state", LargeBinary, nullable=False),
)

duels = Table(
    "duels",
    metadata,
    Column("code", Text, primary_key=True),
    Column("first_player", Text, nullable=False, index=True),
    Column("second_player", Text, index=True),
    Column("version", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("state", Document(Duel), nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),  # random: polls use it, so that they cannot be used to try codes
    Column("code", Text, nullable=False, unique=True),
    Column("title", Text, nullable=False),
    Column("host_key", Text, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("generated_names", Boolean, nullable=False),
    # What polls compare. Each page watches no more than it shows.
    Column("version", Integer, nullable=False),  # rises with every POST
    Column("phase", Integer, nullable=False),  # with the settings, and as an activity starts or ends
    Column("progress", Integer, nullable=False),  # as a knockout match is decided, or a player removed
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
    Column("player", Text, nullable=False, index=True),
    Column("nickname", Text, nullable=False),
    Column("nickname_key", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("vacated", Boolean, nullable=False),  # its browser was handed to a new player
    Column("turn", Integer, nullable=False),
    Column("version", Integer, nullable=False),  # rises whenever this player's match changes
    UniqueConstraint("room_id", "nickname_key"),
)

activities = Table(
    "activities",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("rounds", Integer),
    Column("opponent", Text),
    Column("ended", Boolean, nullable=False),
    Column("pool", Document(Pool)),  # an experiment's
    Column("bracket", Document(Bracket)),  # a knockout's
    UniqueConstraint("room_id", "number"),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column(
        "activity_id", Integer, ForeignKey("activities.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("first_seat", Integer, ForeignKey("seats.id", ondelete="CASCADE"), nullable=False, index=True),
    Column(
        "second_seat", Integer, ForeignKey("seats.id", ondelete="CASCADE"), index=True
    ),  # NULL: the computer
    Column("place", Integer),  # what a knockout match is played for
    Column("open", Boolean, nullable=False),
    Column("forfeited_by", Integer),  # a side, 0 or 1
    Column("coin_toss", Boolean, nullable=False),
    Column("versus", Document(Versus), nullable=False),
    Column("sealed", Document(SealedThrow)),
    Column("revealed", Document(SealedThrow)),
    Column("learner", LargeBinary),  # a cache of the match's rounds
)

match_rounds = Table(
    "match_rounds",
    metadata,
    Column("match_id", Integer, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("side", Integer, primary_key=True),
    Column("gesture", Text, nullable=False),
    Column("opponent_gesture", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("randomised", Boolean, nullable=False),
)
