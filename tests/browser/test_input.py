"""Keys, typing and taps, as people really make them."""

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import answered, ready, rounds_played, stop_clock, stopped_guards, unguarded


@pytest.mark.parametrize("word", ["paper", "scissors", "spock"])
def test_a_word_typed_outside_the_box_plays_one_round_at_most(visit, word):
    page = visit()
    page.focus("[value=rock]")
    later = stop_clock(page)
    for key in (*word, "Enter"):
        page.keyboard.press(key)
        answered(page)
        later(400)
    assert rounds_played(page) == 1


def test_keys_go_by_their_place_on_a_russian_layout(visit):
    page = visit()
    page.dispatch_event("body", "keydown", {"key": "к", "code": "KeyR"})
    expect(page.locator("[data-you]")).to_have_attribute("data-you", "rock")


@pytest.mark.quick
def test_five_gestures_fit_a_phone_and_have_their_keys(visit):
    page = visit()
    page.click("#new-match > summary")
    page.click("text=More gestures")
    page.check("[value=lizard-spock]")
    with page.expect_navigation():
        page.click("text=Start new match")
    expect(page.locator("#throw")).to_be_in_viewport(ratio=1)
    fits = "(buttons) => buttons.map((one) => one.offsetWidth >= 44 && one.scrollWidth <= one.clientWidth)"
    assert page.locator("#throw button").evaluate_all(fits) == [True] * 5
    later = stop_clock(page)
    for key, gesture in (("l", "lizard"), ("k", "spock")):
        page.keyboard.press(key)
        expect(page.locator("[data-you]")).to_have_attribute("data-you", gesture)
        later(700)


@pytest.mark.parametrize("storage", ["{value: null}", "{get() { throw new Error('refused') }}"])
def test_keys_work_without_storage(visit, storage):
    page = visit("about:blank")
    page.add_init_script(f"Object.defineProperty(window, 'localStorage', {storage})")
    page.goto("/")
    page.keyboard.press("r")
    expect(page.locator("[data-you]")).to_have_attribute("data-you", "rock")
    page.uncheck("#keys")


def test_an_input_methods_enter_does_not_send_half_a_word(visit):
    page = visit()
    page.focus("#typed-gesture")
    session = page.context.new_cdp_session(page)
    session.send("Input.imeSetComposition", {"text": "ro", "selectionStart": 2, "selectionEnd": 2})
    page.keyboard.press("Enter")
    answered(page)
    assert rounds_played(page) == 0


def test_a_refused_entry_comes_back_and_typing_goes_on_into_the_next_box(visit):
    page = visit("/new")
    page.check("[value=single]")
    page.click("#new button")
    box = page.locator("#typed-gesture")
    box.press_sequentially("purple\n")
    expect(page.locator("#alert")).to_be_visible()
    expect(box).to_have_value("purple")
    page.keyboard.type("rock\n")
    expect(page.locator("#typed-answer")).to_be_focused()
    page.keyboard.type("yes\n")
    expect(box).to_be_focused()


@pytest.mark.parametrize(("scripts", "taps"), [(True, 6), (False, 2)], ids=["scripts", "no-scripts"])
def test_tapping_in_rhythm_does_not_answer_play_again(visit, throw_to, scripts, taps):
    page = visit(java_script_enabled=scripts)
    throw_to(page, "win")
    throw_to(page, "win")
    (ready if scripts else unguarded)(page)
    spot = page.locator("[value=rock]").bounding_box()
    clock = stop_clock(page)
    with stopped_guards(page) as later:
        page.mouse.click(spot["x"] + 40, spot["y"] + 40)
        expect(page.locator("#again ~ .tap-guard")).to_be_attached()
        for _ in range(taps):
            later(450)
            scripts and clock(450)
            page.mouse.click(spot["x"] + 40, spot["y"] + 40)
    unguarded(page)
    page.reload()
    expect(page.locator("[data-verdict]")).to_be_visible()


def test_the_script_takes_taps_before_their_cover_lifts(visit):
    """The cover is timed from the start of a frame, so it may run ahead of the script's clock."""
    page = visit()
    later = stop_clock(page)
    page.click("[value=rock]")
    answered(page)
    cover = "(cover) => parseFloat(getComputedStyle(cover).animationDuration) * 1000"
    two_frames = 34
    later(page.locator(".tap-guard").evaluate(cover) - two_frames)
    page.click("[value=rock]")
    answered(page)
    assert rounds_played(page) == 2
