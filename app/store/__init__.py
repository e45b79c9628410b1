"""Everything that is kept, on SQLite or PostgreSQL."""

from flask import Flask

from app.config import Settings
from app.store.database import sweep, transaction, upgrade
from app.store.database.commits import Commits
from app.store.database.engine import build_engine, prepare_data_dir
from app.store.live.watcher import Watcher
from app.store.players.sessions import TransactionalSessions


def init_app(app: Flask, settings: Settings) -> None:
    prepare_data_dir(settings.data_dir)
    engine = build_engine(settings.database_url, settings.pool_size)
    stored_secret = upgrade.prepare(engine)
    app.secret_key = settings.secret_key or stored_secret
    app.session_interface = TransactionalSessions(app)
    committed = Commits()
    transaction.init_app(app, engine, committed)
    app.extensions["watcher"] = Watcher(engine, committed)
    sweep.init_app(app, engine)
