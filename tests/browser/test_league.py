"""A league on a projector and on phones."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from harness.client import Client
from harness.network import Fault
from harness.programs import Program, over_http
from harness.servers import wait_until
from tests.browser.waiting import ready

PROJECTOR = {"width": 1280, "height": 720}


def open_entries(visit, root="", **options):
    """The projector, and the phone of a student who has just joined."""
    projector = visit(f"{root}/rooms", PROJECTOR, reduced_motion="reduce", **options)
    projector.click("text=Create a room")
    projector.click("#lesson-league summary")
    projector.click("text=Start a bot league")
    projector.fill("#begin [name=rounds]", "20")
    phone = visit(projector.url.partition("#")[0], reduced_motion="reduce", **options)
    phone.fill("#join [name=name]", "W" * 24)
    phone.click("#join button")
    return projector, phone


def build_a_bot(phone):
    phone.click("#ways-in >> text=Build a bot")
    with phone.expect_navigation():
        phone.click("#builder .primary")
    phone.click("#to-league")
    expect(phone.locator("[data-will-play=built]")).to_be_in_viewport(ratio=1)


def test_a_program_plays_a_league_and_every_state_is_accessible(site, visit, audit):
    projector, phone = open_entries(visit)
    phone.click("text=Write a program")
    phone.click("text=Get the files")
    address = phone.get_attribute("[data-bot-url]", "data-bot-url")
    with phone.expect_download() as download:
        phone.click("#program >> text=Python")
    assert address in download.value.path().read_text()
    audit(phone)
    phone.click("#program >> text=Back to the league")
    expect(phone.locator("[data-will-play=nothing]")).to_be_visible()

    classmate, room = Client(site.port), urlsplit(projector.url).path
    classmate.open(room)
    classmate.submit(f"{room}/join", name="M" * 24)
    classmate.submit("/bot", otherwise="rock")
    program = Program(over_http(Client(site.port), urlsplit(address).path))
    program.call()
    expect(phone.locator("[data-will-play=program]")).to_be_visible()
    expect(projector.locator("[data-ready=program]")).to_be_in_viewport(ratio=1)
    audit(projector)
    program.call()
    projector.click("#begin button")
    expect(projector.locator("#awaited")).to_contain_text("W" * 24)
    # Its clock runs only while the projector steps, which a paused one does not.
    ready(projector)
    projector.click("#pause button")
    expect(projector.locator("#step")).to_have_count(0)
    program.call()
    program.call()
    expect(phone.locator("[data-played='1']")).to_be_visible()
    audit(projector)
    program.play_while_asked()

    expect(projector.locator("[data-champion]")).to_be_in_viewport(ratio=1)
    expect(projector.locator("#standings li").last).to_be_in_viewport(ratio=1)
    expect(phone.locator("[data-place]")).to_be_in_viewport(ratio=1)
    audit(projector)
    audit(phone)
    phone.click("#own-matches a")
    expect(phone.locator("#rounds li")).to_have_count(20)
    audit(phone)


def test_the_projector_moves_a_league_on_through_lost_and_late_answers(visit, network):
    projector, phone = open_entries(visit, network.url)
    build_a_bot(phone)
    network.spoil_forms(Fault.DROP_ANSWER)
    projector.dblclick("#begin button")
    wait_until(lambda: len(network.spoiled) > 1, "a second try")
    network.spoil_forms(Fault.DELAY)
    expect(projector.locator("#racing [data-played]")).not_to_have_attribute("data-played", "0")
    network.mend()
    expect(projector.locator("[data-champion]")).to_be_visible(timeout=60_000)  # after twenty steps
    projector.click("text=Play again")
    expect(phone.locator("[data-will-play=built]")).to_be_visible()
    expect(projector.locator("#caption")).to_contain_text("Activity 2: Bot league, 20 rounds")


def test_a_league_without_scripts(visit):
    projector, phone = open_entries(visit, java_script_enabled=False)
    build_a_bot(phone)
    projector.click("#begin button")
    projector.click("text=Play on")
    projector.select_option("#pick [name=b]", index=7)
    projector.click("text=Show their match")
    expect(projector.locator("#rounds li")).to_have_count(20)
    phone.click("text=Refresh")
    expect(phone.locator("#own-matches a")).to_have_count(7)
