"""Two minimal Flask apps that play one round with a CSRF token and a Jinja page, to measure ours against."""

import os
import secrets

from flask import Flask, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_session import Session
from flask_sqlalchemy import SQLAlchemy
from flask_wtf import CSRFProtect
from jinja2 import DictLoader
from sqlalchemy import event

from app.game.rules import GESTURES, Gesture, judge

PAGE = """<!doctype html>
<title>Rock Paper Scissors</title>
<p data-outcome="{{ outcome }}">{{ you }} v {{ them }}: {{ outcome }}</p>
<p>{{ tallies.win }} won, {{ tallies.loss }} lost, {{ tallies.tie }} tied</p>
<form method="post" action="{{ url_for('throw') }}">
<input type="hidden" name="csrf_token" value="{{ csrf_token() }}">
{% for gesture in gestures %}<button name="gesture" value="{{ gesture }}">{{ gesture }}</button>{% endfor %}
</form>"""


def cookie_sessions() -> Flask:
    """Stores nothing, so it is the ceiling."""
    app = Flask(__name__)
    app.secret_key = secrets.token_hex()  # made before the workers fork
    app.jinja_loader = DictLoader({"page.html": PAGE})
    CSRFProtect(app)

    @app.get("/")
    @app.get("/healthz")
    @app.get("/result")
    def result() -> str:
        tallies, last = session.get("tallies", {}), session.get("last", {})
        return render_template("page.html", gestures=GESTURES, tallies=tallies, **last)

    @app.post("/throw")
    def throw() -> ResponseReturnValue:
        you, them = Gesture(request.form["gesture"]), secrets.choice(GESTURES)
        outcome, tallies = judge(you, them), session.get("tallies", {})
        session["tallies"] = tallies | {outcome: tallies.get(outcome, 0) + 1}
        session["last"] = {"you": you, "them": them, "outcome": outcome}
        return redirect("/result", 303)

    return app


def stock_sessions() -> Flask:
    """Flask-Session's SQLAlchemy backend as it comes, with our SQLite and pool settings."""
    app = cookie_sessions()
    app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{os.environ['DATA_DIR']}/sessions.sqlite3"
    database = SQLAlchemy(app, engine_options={"pool_size": 8})
    app.config.update(SESSION_TYPE="sqlalchemy", SESSION_SQLALCHEMY=database)
    with app.app_context():
        pragmas = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"
        event.listen(database.engine, "connect", lambda connection, _: connection.executescript(pragmas))
        Session(app)
        database.engine.dispose()
    return app
