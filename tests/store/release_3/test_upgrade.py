"""Games that version 1.2 left half played (see scenes.py) look the same under today's code."""

from tests.store.release_3 import reading
from tests.store.returning import as_offered_now, csv_now_and_then, keep_only_rungs


def each(scenes, kind):
    """Whatever was kept of that kind, with the person who can see it and its path."""
    for scene, kept, people in scenes:
        for part, by_path in kept[kind].items():
            for path, released in by_path.items():
                yield people[part], path, released, (scene, part, path)


def test_every_page_shows_what_it_showed_and_has_no_news(scenes):
    for scene, _, people in scenes:
        for part, person in people.items():
            assert not person.left_open["poll"] or person.send_old_poll() == 204, (scene, part)
            page = person.reload()
            assert reading.shown(page) == as_offered_now(person.left_open["shows"], page), (scene, part)


def test_the_pages_that_were_not_open_are_as_they_were(scenes):
    for person, path, released, where in each(scenes, "elsewhere"):
        shown = reading.shown(person.get(path))
        if path == "/ladder":
            keep_only_rungs(shown, released["rival"])
        if path.endswith("/manage") and shown.get("may") == ["step"]:
            del shown["may"]  # Manage now keeps a league going too
        assert shown == as_offered_now(released, person.page), where


def test_matches_in_practice_and_in_a_league_keep_their_rounds(scenes):
    for person, path, released, where in each(scenes, "matches"):
        assert reading.outcomes(person.get(path)) == released, where


def test_every_csv_keeps_its_columns_and_rows(scenes):
    for person, path, released, where in each(scenes, "csv"):
        now, then = csv_now_and_then(person, path, released)
        assert now == then, where
