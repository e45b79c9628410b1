import pytest
from playwright.sync_api import expect


@pytest.mark.quick
def test_an_old_tab_that_lands_on_the_ladder_gets_its_styles_and_a_working_challenge(visit):
    old = visit()
    new = old.context.new_page()
    new.goto("/ladder")
    new.click("[data-rival=copycat] button")
    expect(new.locator("#rounds")).to_be_visible()
    laid_out = new.evaluate("getComputedStyle(document.querySelector('#rounds ol')).display")
    token, turn = (new.locator(f"#throw [name={name}]").input_value() for name in ("csrf_token", "turn"))
    for played in range(20):
        new.request.post("/throw", form={"csrf_token": token, "turn": int(turn) + played, "gesture": "paper"})
    new.close()

    old.click("button[value=rock]")
    expect(old.locator("#alert")).to_have_text("That round was already played.")
    expect(old.locator("#rounds ol").first).to_have_css("display", laid_out)
    old.click("text=Challenge friends")
    old.click("#copy")
    expect(old.locator("#copy")).to_have_text("Copied")
