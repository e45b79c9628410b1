"""Games that the first release left at every stage (see scenes.py) look the same after the upgrade."""

import re
from random import Random

import pytest
from alembic import command
from sqlalchemy import MetaData, select

from app.errors import StartupError
from app.game.learner import Learner
from tests.store.release_1 import reading
from tests.store.returning import released_columns

ROOMS = ("lobby", "classmates", "learner", "departures", "knockout", "removed_finalist", "finished")
SCENES = ("solo", "duel", "finished_duel", *ROOMS)
# The learner's reasons are now worded in the reader's language, from the same facts.
FACTS = re.compile(r"I (?:expected|knew nothing)|rock|paper|scissors|\d+")


def test_every_page_shows_what_it_showed(people):
    for scene in SCENES:
        for part, person in people(scene).items():
            page = person.reload()
            assert reading.phone(page) == person.left_open["shows"], (scene, part)
            for note in person.left_open["notes"]:
                assert re.search(".*".join(FACTS.findall(note)), page.text), (scene, part)


def test_the_walls_show_the_same_counts(people, recorded):
    for scene in ROOMS:
        host = people(scene)["host"]
        for path, shown in recorded[scene]["walls"].items():
            page = host.get(path)
            if "against a classmate" in page.text:  # between classmates, a round is now decided or tied
                gestures, (wins, losses, ties) = shown["charts"]
                shown = shown | {"charts": [gestures, [wins + losses, ties]]}
            assert reading.wall(page) == shown, (scene, path)


def test_a_rooms_csv_keeps_its_columns_and_rows(people, recorded):
    for scene in ROOMS:
        host, released = people(scene)["host"], recorded[scene]["csv"]
        rows = host.table(f"{host.left_open['path']}/results.csv")
        assert released_columns(rows, released) == released_columns(released, released), scene


def test_a_player_keeps_their_tallies_and_history(people, recorded):
    for part, player in people("solo").items():
        released = recorded["solo"]["csv"][part]
        assert released_columns(player.table("/stats.csv"), released) == released_columns(released, released)
        assert player.tallies() == recorded["solo"]["tallies"][part]


def test_an_open_pages_poll_reports_nothing_until_something_happens(people):
    for scene in SCENES:
        for part, person in people(scene).items():
            assert not person.left_open["poll"] or person.send_old_poll() == 204, (scene, part)


def contents(engine):
    with engine.connect() as connection:
        found = MetaData()
        found.reflect(connection)
        return {
            name: (table.c.keys(), set(connection.execute(select(table))))
            for name, table in found.tables.items()
        }


def test_a_migration_that_fails_part_way_changes_nothing(old_database, make_app, monkeypatch):
    def upgrade_then_fail(config, revision, upgrade=command.upgrade):
        upgrade(config, revision)
        for statement in ("DROP TABLE learners", "UPDATE rooms SET title = ''", "SELECT * FROM nowhere"):
            config.attributes["connection"].exec_driver_sql(statement)

    before = contents(old_database)
    monkeypatch.setattr(command, "upgrade", upgrade_then_fail)
    with pytest.raises(StartupError, match="nowhere"):
        make_app()
    assert contents(old_database) == before


def test_what_the_learner_had_stored_still_loads(recorded):
    (row,) = recorded["tables"]["learners"]
    assert Learner.loads(bytes.fromhex(row["state"])).choose(Random(1)) == "paper"
