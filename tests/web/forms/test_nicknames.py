from gettext import NullTranslations

import pytest

from app.game.nicknames import MAX_NICKNAME_LENGTH
from app.web import nicknames
from app.web.language import speaking
from tests.databases import on_both_databases
from tests.player import Player


class Catalogue(NullTranslations):
    def __init__(self, messages):
        super().__init__()
        self.messages = messages

    def gettext(self, message):
        return self.messages.get(message, message)


@pytest.fixture(params=["duel", "room"])
def invited_by(request, app, player):
    """A newcomer at the door of a game in which someone has the given nickname."""

    def invite(nickname):
        if request.param == "duel":
            link = player.post("/duels", name=nickname).path
        else:
            link = player.post("/rooms").path
            player.post(f"{link}/join", name=nickname)
        return Player(app).arrive(link)

    return invite


def remembered(player):
    with player.client.session_transaction() as session:
        return session.get("nickname")


def test_twins_are_asked_again(invited_by):
    guest = invited_by("Mia")
    for twin in ("Mia", "Mia\u17b4", "Mia \ufe0f", "Мia", "Mіа"):
        assert "is taken" in guest.submit("join", name=twin).alert
    assert remembered(guest) is None
    assert not guest.submit("join", name="Mía").offers("join")


def test_the_games_own_names_are_asked_again_in_every_language(app, invited_by):
    app.extensions["catalogues"]["es"] = Catalogue({"You": "Tú"})
    guest = invited_by("Mia")
    for name in ("Computer", "you", "Removed  player", "Lеarner", "TÚ"):
        assert "the game itself" in guest.submit("join", name=name).alert


@on_both_databases
def test_a_name_that_cannot_be_seen_gives_way_to_a_generated_one(invited_by):
    guest = invited_by("Mia")
    guest.submit("join", name="\u17b4")
    assert remembered(guest) in nicknames._STOCK.split(", ")


def test_the_limit_counts_what_a_reader_sees(invited_by):
    guest, family = invited_by("Mia"), "👨\u200d👩\u200d👧\u200d👦"
    assert "24 characters" in guest.submit("join", name=family * 25).alert
    assert family * 24 in guest.submit("join", name=family * 24).text


def test_a_translator_replaces_the_whole_stock_of_names(app):
    app.extensions["catalogues"]["en"] = Catalogue({nicknames._STOCK: "熊猫，老虎、 ثعلب ذكي،\n"})
    stock = {"熊猫", "老虎", "ثعلب ذكي"}
    with app.test_request_context(), speaking("en"):
        assert {nicknames.generated() for _ in range(30)} == stock
        assert nicknames.generated(nicknames.among(stock)).rpartition(" ")[0] in stock


def test_a_generated_name_and_its_number_fit_the_limit():
    assert max(len(f"{name} 999") for name in nicknames._STOCK.split(", ")) <= MAX_NICKNAME_LENGTH
