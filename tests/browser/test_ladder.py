import pytest
from playwright.sync_api import expect


@pytest.mark.quick
def test_a_cleared_rival_becomes_a_challenge_that_a_friend_joins_without_scripts(visit, throw_to, audit):
    mia = visit()
    mia.click("text=Rivals")
    audit(mia)
    mia.click("[data-rival=copycat] button")
    mia.click("#hint summary")
    for round in range(20):
        if round == 12:
            expect(mia.locator("#hint p")).to_be_visible()
            expect(mia.locator("#throw")).to_be_in_viewport(ratio=1)
            audit(mia)
        throw_to(mia, "win" if round < 9 else "tie")
    expect(mia.locator("h1")).to_have_text("You cleared Echo!")
    audit(mia)
    mia.fill("[name=name]", "Mia")
    mia.click("text=Challenge friends")

    sam = visit(mia.input_value("#link"), java_script_enabled=False)
    expect(sam).to_have_title("Mia scored +9 against Echo. Can you?")
    sam.fill("[name=name]", "Sam")
    sam.click("#join button")
    expect(sam.locator("#throw")).to_be_visible()
    expect(mia.locator("#board .playing")).to_contain_text("Sam")
    audit(mia)
