"""With small stand-in catalogues, so that correcting a real one breaks none of these."""

import re

import pytest
from babel.messages import Catalog

from app.web.language import catalogues
from app.web.language.catalogues import LANGUAGES, TRANSLATED
from tests.player import Player
from tests.web.ladder.climbing import climb

CHALLENGE = "%(name)s challenges you to Rock Paper Scissors"
STAND_INS = {
    "es": {"Rock": "Piedra", "Paper": "Papel", "Play": "Jugar", "Lizard": "Lagarto verde", "Yes": "¡Venga!"},
    "de": {
        "Rock": "Fels",
        "Scissors": "Schere",
        "Play": "Spielen",
        "Our class": "Unsere Klasse",
        CHALLENGE: "%(name)s fordert dich heraus",
        "Echo": "Hall",
        "%(name)s scored %(score)s against %(rival)s. Can you?": "%(name)s: %(score)s gegen %(rival)s",
    },
    "fr": {
        "Play": '<i id="added">Jouer</i>',
        "Site": '"><i id="added">',
        "%(name)s challenges you!": '<i id="added">%(name)s</i>',
        CHALLENGE: "%(nom)s te défie",
    },
}


@pytest.fixture
def app(make_app):
    """An app of the test's own, since these tests change its languages."""
    return make_app()


@pytest.fixture
def visitor(app):
    for code in TRANSLATED:
        catalogue = Catalog(code)
        for message, translation in STAND_INS.get(code, {}).items():
            catalogue.add(message, translation)
        app.extensions["catalogues"][code] = catalogues.usable(catalogue)

    def arrive(accepted, path="/"):
        player = Player(app)
        player.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = accepted
        return player.arrive(path)

    return arrive


def preview(page):
    return page.soup.select_one("[property='og:title']")["content"]


def test_the_browser_chooses_and_english_is_the_fallback(visitor):
    for accepted, expected in {
        "pt-BR,en;q=0.8": "pt",
        "es-419": "es",
        "zh-Hans-CN": "zh",
        "nl, en;q=0.2, DE;q=0.7": "de",
        "ar-EG": "ar",
        "fr;q=0": "en",
        "ja, *;q=0.1": "en",
        ";;q=x,": "en",
    }.items():
        page = visitor(accepted).page
        assert page.soup.html["lang"] == page.response.headers["Content-Language"] == expected
        assert page.soup.html["dir"] == ("rtl" if expected == "ar" else "ltr")
        assert {"Accept-Language", "Cookie"} <= set(page.response.vary)


def test_players_never_see_each_others_language(visitor):
    players = {"Jugar": visitor("es"), "Spielen": visitor("de")}
    for label, player in players.items():
        assert player.get("/").soup.nav.a.text == label


@pytest.mark.parametrize("path", ["/stats", "/join", "/rooms?a=%C3%A9&b=2", "/no/such/page", "/d/AAAAAAAAAA"])
def test_the_chooser_keeps_a_newcomer_on_their_page_and_is_remembered(visitor, path):
    player = visitor("es", path)
    assert [button.text for button in player.page.soup.select("#languages button")] == [*LANGUAGES.values()]
    page = player.submit("language", language="de")
    assert page.response.history[0].location == path
    assert page.soup.html["lang"] == player.get("/").soup.html["lang"] == "de"


def test_the_chooser_never_leads_off_the_site(visitor):
    player = visitor("en")
    for page in ("//a.example", "https://a.example//b", "/\\a.example", "/\t/a.example", "x:y", "/%2e%2e/b"):
        form = {"csrf_token": player.token, "language": "es", "page": page}
        address = player.client.post("/language", data=form).location
        assert re.fullmatch(r"/([^/\\\s][^\\\s]*)?", address)
        assert "%2e" not in address


def test_the_chooser_refuses_unknown_languages_and_forged_forms(app, visitor):
    player = visitor("en")
    assert player.post("/language", language="xx").status == 400
    assert player.client.post("/language", data={"language": "es"}).status_code == 400
    forged = app.test_client().post(
        "/language", data={"language": "es"}, headers={"Sec-Fetch-Site": "cross-site"}
    )
    assert forged.status_code == 403


def test_a_duels_preview_speaks_its_creators_language(visitor):
    link = visitor("de").post("/duels", name="M&M").path
    page = visitor("es", link).page
    assert preview(page) == "M&M fordert dich heraus"
    assert page.soup.title.text == CHALLENGE % {"name": "M&M"}
    assert page.soup.nav.a.text == "Jugar"


def test_a_challenges_preview_speaks_its_creators_language(visitor):
    creator = visitor("de")
    climb(creator, 9)
    page = visitor("es", creator.submit("challenges", name="M&M").path).page
    assert preview(page) == "M&M: +9 gegen Hall"
    assert page.soup.h1.text == "M&M scored +9 against Echo. Can you?"


def test_a_rooms_preview_speaks_its_creators_language(visitor):
    link = visitor("de").post("/rooms").path
    assert preview(visitor("es", link).page).startswith("Unsere Klasse")


def test_a_translation_adds_no_markup_and_a_broken_one_gives_way_to_english(visitor):
    page = visitor("fr", visitor("fr").post("/duels", name="<b>Mia").path).page
    assert not page.soup.select("#added, h1 b")
    assert page.soup.h1.text == '<i id="added"><b>Mia</i>'
    assert preview(page) == CHALLENGE % {"name": "<b>Mia"}


def test_every_languages_words_count_on_every_page(visitor):
    player = visitor("es")
    player.start("endless")
    for gesture, entries in {
        "rock": "¡PIEDRA! caillou Stein pedra 石头。 حَجَرٌ حجـــرة Fels",
        "paper": "papel feuille 「布」 ورقة؟ ورقه",
        "scissors": "tijeras ciseaux Schere tesoura 剪刀！ مِقَصّ",
    }.items():
        for entry in entries.split():
            page = player.throw(entry)
            assert (page.hook("you"), page.alert) == (gesture, None), entry


@pytest.mark.parametrize(
    ("answer", "again"), [("Si", True), ("venga", True), ("nao", False), ("不。", False)]
)
def test_play_again_is_answered_in_any_language(visitor, answer, again):
    player = visitor("de")
    player.start("single")
    player.throw("rock")
    page = player.submit("again", answer=answer)
    assert (page.offers("throw"), page.alert) == (again, None)


def test_a_label_of_two_words_counts_where_its_gesture_is_played(visitor):
    player = visitor("de")
    assert player.throw("lagarto verde").hook("you") == "invalid"
    player.start("single", rules="lizard-spock")
    assert player.throw("lagarto verde").hook("you") == "lizard"


@pytest.mark.parametrize(("language", "initial"), [("es", "P"), ("fr", "p."), ("pt", "p"), ("de", "S")])
def test_an_unclear_initial_is_asked_again_and_is_no_shortcut(visitor, language, initial):
    player = visitor(language)
    page = player.throw(initial)
    assert "could mean" in page.alert
    assert page.tallies.get("games", 0) == player.tallies()["games"] == 0
    keys = {button["data-key"] for button in page.soup.select("#throw button")}
    assert len(keys - {initial[0].lower()}) == 3
    assert player.throw("r").hook("you") == "rock"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_first_visit_stays_under_35_kb(app, language):
    app.extensions["catalogues"].update(catalogues.shipped())
    client = app.test_client()
    page = client.get("/", headers={"Accept-Language": language})
    files = set(re.findall(r'(?<!apple-touch-icon" )(?:href|src)="(/static/[^"]+)"', page.text))
    fetched = [client.get(file, headers={"Accept-Encoding": "gzip"}, buffered=True) for file in files]
    assert len(page.data) + sum(len(file.data) for file in fetched) < 35_000
