"""The tables as they stand after the last migration. Times are seconds since 1970."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, MetaData, Table, Text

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
