import pytest
from flask import render_template_string

from app.web import fragments
from tests.player import Player

GREETING = "{% call(name) cached('greeting', key, blanks=[name]) %}{{ word }} {{ name }}{% endcall %}"


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
def greet(app):
    app.jinja_env.globals["cached"] = fragments.Fragments().cached
    with app.test_request_context():
        yield lambda key, word, name: render_template_string(GREETING, key=key, word=word, name=name)


def test_a_fragment_is_drawn_once_and_its_blanks_stay_text(greet):
    assert greet(1, "Hello", "Mia") == "Hello Mia"
    assert greet(1, "Goodbye", "<b>\x000\x00") == "Hello &lt;b&gt;\x000\x00"
    assert greet(2, "Goodbye", "Sam") == "Goodbye Sam"


def test_fragments_cannot_fill_the_memory(greet, monkeypatch):
    monkeypatch.setattr(fragments, "MOST_CHARACTERS", 100)
    for key in range(20):
        greet(key, "Hello", "Mia")
    assert (greet(0, "Goodbye", "Mia"), greet(19, "Goodbye", "Mia")) == ("Goodbye Mia", "Hello Mia")


def test_a_players_token_is_signed_once(app, monkeypatch):
    player = Player(app).arrive()
    monkeypatch.setattr("flask_wtf.csrf.URLSafeTimedSerializer", None)
    assert player.get("/").status == 200
