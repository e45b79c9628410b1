"""Typed words and mixed scripts, on pages in the shipped languages."""

import pytest

from app.web.language import sentences, speaking
from tests.player import Player
from tests.web.ladder.climbing import climb

NAME, NUMBER, END = "\N{FIRST STRONG ISOLATE}", "\N{LEFT-TO-RIGHT ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


@pytest.fixture
def speaker(app):
    def arrive(language, path="/"):
        player = Player(app)
        player.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        return player.arrive(path)

    return arrive


@pytest.mark.parametrize(
    ("language", "typed", "gesture"),
    [
        ("es", "piedar", "rock"),
        ("es", "ti", "scissors"),
        ("es", "papell", "paper"),
        ("es", "scisors", "scissors"),
        ("fr", "la feuile", "paper"),
        ("de", "Stien", "rock"),
        ("pt", "tezoura", "scissors"),
        ("en", "piedar", None),
    ],
)
def test_an_endless_run_forgives_spelling_in_the_pages_language(speaker, language, typed, gesture):
    player = speaker(language)
    player.start("endless")
    assert player.throw(typed).hook("you") == gesture


@pytest.mark.parametrize(
    ("language", "typed"), [("es", "parar"), ("en", "Parar!"), ("de", "stop"), ("pt", "pare"), ("zh", "退出")]
)
def test_a_word_for_stop_ends_an_endless_run(speaker, language, typed):
    player = speaker(language)
    player.start("endless")
    player.throw("rock")
    assert player.throw(typed).path == "/goodbye"
    assert player.tallies()["games"] == 1


@pytest.mark.parametrize(
    ("language", "typed", "path"),
    [("es", "s", "/"), ("de", "J", "/"), ("fr", "o", "/"), ("pt", "n", "/goodbye"), ("en", "j", "/again")],
)
def test_the_initial_of_the_pages_own_yes_or_no_answers(speaker, language, typed, path):
    player = speaker(language)
    player.start("single")
    player.throw("rock")
    assert player.submit("again", answer=typed).path == path


@pytest.mark.parametrize(
    ("language", "typed", "gesture"),
    [
        ("es", "t", "scissors"),
        ("es", "s", "scissors"),
        ("es", "papel p", "paper"),
        ("es", "p 🪨", "rock"),
        ("pt", "T.", "scissors"),
        ("fr", "f", "paper"),
        ("ar", "ح", "rock"),
        ("zh", "布", "paper"),
        ("en", "t", "invalid"),
    ],
)
def test_an_initial_of_the_pages_language_counts_where_it_means_one_thing(speaker, language, typed, gesture):
    assert speaker(language).throw(typed).hook("you") == gesture


@pytest.mark.parametrize(("language", "typed"), [("fr", "c"), ("fr", "p"), ("de", "s"), ("es", "la p")])
def test_an_initial_of_two_gestures_is_asked_again_and_costs_no_round(speaker, language, typed):
    page = speaker(language).throw(typed)
    assert (page.hook("score"), typed in page.alert) == ("0-0", True)


@pytest.mark.parametrize(("language", "yes"), [("es", "Sí"), ("pt", "Sim")])
def test_an_initial_of_a_gesture_and_of_yes_is_asked_again_where_both_are_asked_for(speaker, language, yes):
    player = speaker(language)
    player.start("endless")
    assert player.throw("s").hook("you") == "scissors"
    assert yes in player.throw("s").alert
    assert player.tallies()["games"] == 1


def test_a_name_in_another_direction_stays_in_one_piece_in_plain_text(player):
    climb(player, 11)
    page = player.post("/challenges", name="ليلى")
    title = page.soup.select_one("[property='og:title']")["content"]
    assert title.startswith(f"{NAME}ليلى{END} ")
    assert page.soup.select_one("#link")["data-text"].startswith(title)


def test_names_and_signed_numbers_stay_in_one_piece_on_an_arabic_page(speaker):
    host, first = speaker("ar"), speaker("ar")
    room = host.post("/rooms").path
    first.post(f"{room}/join", name="7 Kim")
    assert f"{NAME}7 Kim{END}" in speaker("ar").post(f"{room}/join", name="7 Kim").alert
    host.post(f"{room}/join", name="ليلى")
    host.post(f"{room}/start", activity="knockout")
    assert host.post(f"{room}/leave").status == 200
    assert first.get(room).hook("champion") == "7 Kim"

    climb(first, 11)
    assert f"{NUMBER}+11{END}" in first.post("/challenges", name="Kim").soup.title.text


def test_chinese_sentences_have_no_space_between_them(app):
    with app.test_request_context():
        assert sentences("One.", "", "Two.") == "One. Two."
        with speaking("zh"):
            assert sentences("一。", "二。") == "一。二。"
