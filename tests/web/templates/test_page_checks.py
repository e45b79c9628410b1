"""The checks that every test's pages get for free can themselves fail."""

import pytest
from flask import render_template_string
from jinja2 import UndefinedError

from app.store.database import transaction
from tests.player import Player


@pytest.fixture
def app(make_app):
    """An app of the test's own, since a route cannot be added to one that has served."""
    return make_app()


def page_with(app, body):
    page = '{% extends "base.html" %}{% block main %}<h1>1</h1>' + body + "{% endblock %}"
    app.add_url_rule("/trial", "trial", lambda: render_template_string(page))
    return Player(app).get("/trial")


@pytest.mark.parametrize(
    "body",
    [
        "<p>Oops</p>",
        '<p>{{ _("Fine") }}<br> Oops</p>',
        '<p><bdi translate="no">Mia</bdi> Oops</p>',
        '<input aria-label="{{ _("Fine") }}" placeholder="Oops">',
    ],
)
def test_unmarked_text_fails(app, body):
    with pytest.raises(AssertionError, match=r"not marked for translation: \['Oops'\]"):
        page_with(app, body)


def test_marked_text_names_and_numbers_pass_and_lose_their_markers(app):
    body = '<p id="trial">{{ _("%(name)s won", name=player_name("Mia")) }} 2–1</p>'
    assert page_with(app, body).soup.select_one("#trial").text == "Mia won 2–1"


def test_an_undefined_name_fails(app):
    with app.test_request_context(), pytest.raises(UndefinedError):
        render_template_string("{{ misspelt }}")


def test_a_template_that_runs_sql_fails(app):
    with app.test_request_context(), pytest.raises(AssertionError, match="a template ran SQL"):
        render_template_string("{{ ping() }}", ping=transaction.ping)
