"""Games that version 1.1 left half played (see scenes.py) look the same under today's code."""

import re

import pytest

from tests.store.release_2 import reading
from tests.store.returning import released_columns


@pytest.fixture
def scenes(people, recorded):
    """Each scene's name, what was kept of it, and its people."""
    return [(name, kept, people(name)) for name, kept in recorded.items() if name not in ("now", "tables")]


def test_every_page_shows_what_it_showed_and_has_no_news(scenes):
    for scene, kept, people in scenes:
        for part, person in people.items():
            assert not person.left_open["poll"] or person.send_old_poll() == 204, (scene, part)
            assert reading.shown(person.reload()) == person.left_open["shows"], (scene, part)
        for part, counts in kept["thoughts"].items():
            assert reading.thought(people[part].page) == counts, (scene, part)


def test_the_ladder_the_tallies_and_the_hosts_other_pages_are_as_they_were(scenes):
    for scene, kept, people in scenes:
        for part, pages in kept["elsewhere"].items():
            shown = {path: reading.shown(people[part].get(path)) for path in pages}
            if "/ladder" in pages:
                keep_only_rungs(shown["/ladder"], pages["/ladder"]["rival"])
            assert shown == pages, (scene, part)


def keep_only_rungs(ladder, recorded):
    """Rivals may have been added since."""
    rungs = [rung for rung in zip(ladder["rival"], ladder["cleared"], strict=True) if rung[0] in recorded]
    ladder["rival"], ladder["cleared"] = map(list, zip(*rungs, strict=True))


def test_every_csv_keeps_its_columns_and_rows(scenes):
    for scene, kept, people in scenes:
        for part, file in kept["csv"].items():
            rows, released = people[part].table(file["path"]), file["rows"]
            now, then = released_columns(rows, released), released_columns(released, released)
            if file["path"].endswith("class.csv"):
                now, then = in_any_order(now), in_any_order(then)
            assert now == then, (scene, part)


def in_any_order(rows):
    """The class's file numbers its tables and players in a secret order, which is no part of the data."""
    return sorted(
        [(column, re.sub(r"^player \d+", "player", cell)) for column, cell in row if column != "match"]
        for row in rows
    )


def test_a_room_from_before_lasts_400_idle_days_too(people, days_later):
    host = people("line_up")["host"]
    days_later(399)
    assert host.reload().status == 200
    days_later(2)
    assert host.reload().status == 404


def test_a_links_preview_still_speaks_its_makers_language(people):
    def preview(person):
        return person.reload().soup.select_one("meta[name=description]")["content"]

    for scene, maker, visitor in (("challenge", "creator", "invited"), ("line_up", "host", "late")):
        parts = people(scene)
        assert preview(parts[visitor]) == preview(parts[maker]), scene
        assert reading.shown(parts[visitor].page)["language"] == "en"
