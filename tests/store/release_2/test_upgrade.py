"""Games that version 1.1 left half played (see scenes.py) look the same under today's code."""

from tests.store.release_2 import reading
from tests.store.returning import as_offered_now, csv_now_and_then, keep_only_rungs


def test_every_page_shows_what_it_showed_and_has_no_news(scenes):
    for scene, kept, people in scenes:
        for part, person in people.items():
            assert not person.left_open["poll"] or person.send_old_poll() == 204, (scene, part)
            page = person.reload()
            assert reading.shown(page) == as_offered_now(person.left_open["shows"], page), (scene, part)
        for part, counts in kept["thoughts"].items():
            assert reading.thought(people[part].page) == counts, (scene, part)


def test_the_ladder_the_tallies_and_the_hosts_other_pages_are_as_they_were(scenes):
    for scene, kept, people in scenes:
        for part, pages in kept["elsewhere"].items():
            for path, released in pages.items():
                page = people[part].get(path)
                shown = reading.shown(page)
                if path == "/ladder":
                    keep_only_rungs(shown, released["rival"])
                assert shown == as_offered_now(released, page), (scene, part, path)


def test_every_csv_keeps_its_columns_and_rows(scenes):
    for scene, kept, people in scenes:
        for part, file in kept["csv"].items():
            now, then = csv_now_and_then(people[part], file["path"], file["rows"])
            assert now == then, (scene, part)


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
