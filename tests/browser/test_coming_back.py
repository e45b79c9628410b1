"""Shared and wiped school computers, without JavaScript."""

import csv
import io
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_lessons import join, new_room


def set_homework(host):
    card = host.locator("#lesson-predict")
    card.locator("summary").click()
    card.locator("[name=rounds]").fill("6")
    card.locator("[name=homework]").click()
    return host.locator("#homework #link").input_value()


def throw(page, rounds):
    for _ in range(rounds):
        with page.expect_navigation():
            page.click("#throw [value=rock]")


def say_that_i_am(page, name, played):
    page.fill("#join [name=name]", name)
    page.click("#join button")
    expect(page.locator("h1")).to_contain_text(played)
    page.click("[name=same]")


def hand_over(page):
    page.click("#not-you summary")
    page.click("#not-you button")


def roster(host):
    host.click("text=Manage")
    with host.expect_download() as download:
        host.click("a[href$='roster.csv']")
    text = Path(download.value.path()).read_text("utf-8-sig")
    return [(row["player"], row["rounds_played"]) for row in csv.DictReader(io.StringIO(text))]


def test_two_siblings_take_turns_at_one_computer(visit, audit):
    host = new_room(visit, reduced_motion="reduce")
    computer = visit(set_homework(host), java_script_enabled=False, reduced_motion="reduce")
    for name, rounds in (("Wen", 4), ("Bo", 1)):
        join(computer, name)
        throw(computer, rounds)
        hand_over(computer)
    for name, played, rounds in (("wen", "4 of 6", 2), ("Bo", "1 of 6", 2)):
        say_that_i_am(computer, name, played)
        throw(computer, rounds)
        hand_over(computer)
    assert roster(host) == [("Wen", "6"), ("Bo", "3")]
    audit(host)


def test_a_class_comes_back_to_wiped_computers(visit, audit):
    host = new_room(visit, reduced_motion="reduce")
    link = set_homework(host)

    def at_a_computer():
        return visit(link, java_script_enabled=False, reduced_motion="reduce")

    for name in ("Ann", "Bob", "Dee"):
        join(student := at_a_computer(), name)
        throw(student, 2)
    student.click("#saved a")
    student.click("#code button")
    code = student.inner_text("[data-player-code]")
    student.goto("/bot")
    student.fill("#builder [name=name]", "Tin")
    student.click("#builder .primary")

    dee = at_a_computer()
    dee.click("text=I have a code to keep")
    dee.fill("#return [name=code]", code.lower())
    dee.click("#return button")
    throw(dee, 1)
    dee.goto("/bot")
    expect(dee.locator("h1")).to_have_text("Tin")

    room = host.url
    host.click("text=Manage")
    host.click("#free-all summary")
    host.click("#free-all .primary")
    expect(host.locator("#players")).to_contain_text("Freed")
    for name in ("Ann", "Bob"):
        say_that_i_am(student := at_a_computer(), name, "2 of 6")
        throw(student, 1)
    host.goto(room)
    assert roster(host) == [("Ann", "3"), ("Bob", "3"), ("Dee", "3")]
    audit(visit("/devices"))
