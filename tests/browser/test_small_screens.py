"""A 360x640 phone, with the 560 px that its browser's bars leave."""

import pytest
from playwright.sync_api import expect

from app.web.language.catalogues import LANGUAGES
from harness.client import Client
from tests.browser.waiting import answered, ready

SMALL = {"width": 360, "height": 560}
in_long_languages = pytest.mark.parametrize("language", ["de", "fr", "ar"])

# What is wrong with the first stage: parts that stick out of it or of the screen, and pictures that are dots.
STAGE_FAULTS = """() => {
    const stage = document.querySelector(".stage"), edge = stage.getBoundingClientRect();
    return [...stage.querySelectorAll("p, h1, .disc, .face, .qr")].filter((part) => {
        const box = part.getBoundingClientRect();
        const cut = box.top < edge.top || box.bottom > Math.min(edge.bottom, innerHeight);
        return cut || (part.matches(".disc") && Math.min(part.offsetWidth, part.offsetHeight) < 44);
    }).map((part) => part.outerHTML);
}"""
# Those of these elements that another lies over.
COVERED = """(parts, cover) => parts.filter((part) => {
    const [a, b] = [part, document.querySelector(cover)].map((one) => one.getBoundingClientRect());
    return a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right;
}).map((part) => part.outerHTML)"""
# The space between the words of each link and those of the next, in either direction of writing.
GAPS = """(links) => links.map((link) => {
    const words = new Range();
    words.selectNodeContents(link);
    return words.getBoundingClientRect();
}).sort((a, b) => a.left - b.left)
    .flatMap((box, index, all) => index ? box.left - all[index - 1].right : [])"""


@pytest.fixture
def phone(visit):
    def open_page(url="/", language="en", **options):
        return visit(url, SMALL, locale=language, reduced_motion="reduce", **options)

    return open_page


def shows(page, *actions):
    """The whole result is on the first screen, and so are these."""
    expect(page.locator(actions[0]).first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    for action in actions:
        expect(page.locator(action).first).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(STAGE_FAULTS) == []


def covered_by(page, cover):
    return page.locator("[data-score], .reveal > *").evaluate_all(COVERED, cover)


def start(page, *options):
    page.click("#new-match > summary")
    for option in options:
        page.check(f"#new [value={option}]")
    with page.expect_navigation():
        page.click("#new button")


def throw(page, button="#throw [value=rock]"):
    ready(page)
    page.click(button)
    answered(page)


def finish_try(page, gestures=("rock",), played=0):
    """Plays the rest of the try without drawing its pages."""
    form = page.locator("#throw")
    fields = form.evaluate("(form) => Object.fromEntries(new FormData(form))")
    for round in range(20 - played):
        sent = {"turn": int(fields["turn"]) + round, "gesture": gestures[round % len(gestures)]}
        page.request.post(form.get_attribute("action"), form=fields | sent, max_redirects=0)
    page.reload()


def join(page, name):
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    expect(page.locator("[name=name]")).to_have_count(0)


def challenge(page, name="Mia"):
    page.goto("/ladder")
    page.click("[data-rival=copycat] button")
    finish_try(page, ("rock", "paper", "scissors"))
    shows(page, "#challenge button", "#again button")
    page.fill("[name=name]", name)
    page.click("#challenge button")
    return page.input_value("#link")


@pytest.mark.parametrize("language", ["en", "de", "fr", "ar"])
def test_a_solo_match_fits_from_its_welcome_to_its_goodbye(phone, language):
    page = phone(language=language)
    shows(page, "#throw", "#typed-gesture")
    buttons = page.locator("#throw").bounding_box()
    for typed in ("rock", "Towel"):
        page.locator("#typed-gesture").press_sequentially(f"{typed}\n")
        answered(page)
        shows(page, "#throw", "#typed-gesture")
        assert page.locator("#throw").bounding_box() == buttons
    throw(page)
    shows(page, "#again")
    page.click("#again [value=no]")
    expect(page.locator("#goodbye + .actions .primary")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("language", ["en", "de", "fr", "ar"])
def test_the_learners_note_and_the_gestures_stay_whole(phone, language):
    page = phone(language=language)
    start(page, "learner", "endless")
    for _ in range(8):
        throw(page)
    shows(page, "#throw")
    throw(page, "[name=randomise]")
    shows(page, "#throw")


@in_long_languages
def test_a_try_fits_and_its_hint_covers_nothing(phone, language):
    page = phone("/ladder", language)
    page.click("[data-rival=learner] button")
    shows(page, "#throw")
    for _ in range(8):
        throw(page)
    shows(page, "#throw", "#rounds")
    page.click("#hint summary")
    throw(page)
    shows(page, "#throw", "#hint p")
    assert covered_by(page, "#hint p") == covered_by(page, "#hint summary") == []
    finish_try(page, played=9)
    shows(page, "#challenge button", "#again button")


@in_long_languages
def test_a_challenge_shows_its_link_and_the_viewers_place(phone, language):
    mia = phone(language=language)
    sam = phone(challenge(mia), language)
    expect(sam.locator("#join button")).to_be_in_viewport(ratio=1)
    join(sam, "Sam")
    shows(sam, "#throw")
    finish_try(sam)
    shows(sam, "[data-standing]", "#copy")
    for shown in ("[data-standing]", "#copy"):
        expect(mia.locator(shown)).to_be_in_viewport(ratio=1)


@in_long_languages
def test_a_duel_fits(phone, language):
    mia = phone("/duels", language)
    mia.check("[value=single]")
    mia.click("form[action='/duels'] .primary")
    shows(mia, "#throw", "#copy")
    sam = phone(mia.input_value("#link"), language)
    join(sam, "Alexandra Smith")
    throw(sam)
    shows(mia, "#throw")
    throw(mia, "#throw [value=paper]")
    for page in (mia, sam):
        shows(page, "#rematch button")


@in_long_languages
def test_a_line_up_fits(phone, language):
    mia = phone("/duels", language)
    mia.click("#new-group button")
    friends = [phone(mia.input_value("#link"), language) for _ in range(2)]
    for friend, name in zip(friends, ("Alexandra Smith", "Bo"), strict=True):
        join(friend, name)
    expect(mia.locator(".names li")).to_have_count(3)
    mia.click("form[action$='/start'] .primary")
    for page, gesture in zip((mia, *friends), ("paper", "paper", "rock"), strict=True):
        throw(page, f"#throw [value={gesture}]")
    expect(mia.locator(".piles")).to_be_visible()
    shows(mia, "#throw")
    throw(mia, "#throw [value=paper]")
    throw(friends[0])
    expect(mia.locator("[data-place]")).to_have_text("1")
    shows(mia, "form[action$='/start'] .primary")


@in_long_languages
@pytest.mark.parametrize("opponent", ["learner", "cycler"])
def test_an_experiment_and_a_knockout_fit(site, phone, language, opponent):
    host = Client(site.port)
    host.open("/rooms")
    host.submit("/rooms")
    room = host.path
    mia, sam = phone(room, language), phone(room, language)
    join(mia, "Mia")
    join(sam, "Alexandra Smith")
    host.submit(f"{room}/start", activity="experiment", opponent=opponent, rounds=20)
    shows(mia, "#throw")
    for _ in range(6):
        throw(mia)
    shows(mia, "#throw")
    host.submit(f"{room}/start", activity="knockout", anyway="yes")
    expect(mia.locator("[data-outcome]")).to_have_count(0)
    expect(sam.locator(".format")).to_have_text(mia.inner_text(".format"))
    for score in ("1-0", "2-0"):
        shows(mia, "#throw")
        throw(mia, "#throw [value=paper]")
        throw(sam)
        expect(mia.locator("[data-score]")).to_have_attribute("data-score", score)
    shows(mia, "#champion", "[data-verdict]")


def test_the_button_for_the_next_rival_is_not_where_a_gesture_was(phone):
    page = phone("/ladder")
    page.click("[data-rival=copycat] button")
    gestures = page.locator("#throw").bounding_box()
    finish_try(page)
    onwards = page.locator(".onwards .actions").bounding_box()
    assert onwards["y"] + onwards["height"] < gestures["y"]


def test_neither_the_language_menu_nor_a_lost_connection_covers_the_game(phone):
    page = phone(language="de")
    page.click("#languages summary")
    page.keyboard.press("r")
    expect(page.locator("[data-you]")).to_be_visible()
    expect(page.locator("#languages form")).to_be_hidden()
    ready(page)
    page.context.set_offline(True)
    page.click("[value=rock]")
    expect(page.locator("#connection")).to_contain_text("Verbindung")
    assert covered_by(page, "#connection") == []


def test_a_board_shows_whole_names_and_keeps_a_question_open_as_its_player_finishes(phone):
    mia = phone()
    alexandra = phone(challenge(mia))
    join(alexandra, "Alexandra Smithson-Jones")
    mia.click("#board .confirm summary")
    finish_try(alexandra)
    expect(mia.locator("[data-entry]")).to_have_count(2)
    expect(mia.locator(".confirm[open]")).to_contain_text("Take Alexandra")
    whole = "(name) => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight"
    assert mia.locator("[data-entry^=Alexandra] > bdi").evaluate(whole)


def test_the_first_page_is_short_and_offers_keys_only_with_a_keyboard(phone):
    page = phone(is_mobile=True, has_touch=True)
    expect(page.locator("#new")).to_be_hidden()
    expect(page.locator("#keys")).to_be_hidden()
    for near in ("#offers", "#code"):
        assert page.locator(near).bounding_box()["y"] < SMALL["height"] + 160
    page.keyboard.press("Tab")
    expect(page.locator("#keys")).to_be_visible()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_masthead_is_one_line(phone, language):
    page = phone(language=language)
    for width in (320, 360, 412, 430, 576, 640, 768):
        page.set_viewport_size(SMALL | {"width": width})
        assert page.locator(".masthead").bounding_box()["height"] == 48, width
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert min(page.locator(".masthead nav a").evaluate_all(GAPS)) >= 8, width


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_offers_are_in_view_with_yes_and_no_and_the_final_score_is_whole(visit, language):
    page = visit(locale=language, reduced_motion="reduce")
    for _ in range(3):
        throw(page)
    shows(page, "#again", "#offers")
    page.click("#again [value=no]")
    score = page.locator("#last-match [data-score]")
    for width in range(320, 400, 4):
        page.set_viewport_size(SMALL | {"width": width})
        assert (
            score.evaluate("(score) => new Set([...score.getClientRects()].map((box) => box.top)).size") == 1
        )
