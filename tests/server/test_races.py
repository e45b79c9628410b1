"""Many requests at one instant, against several real workers."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlsplit

import pytest

from harness.client import PREFER_PAGE, Client
from harness.servers import Server
from tests.databases import on_both_databases


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, tmp_path_factory):
    """One for each database. Each test comes as new people."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else ""
    with Server(tmp_path_factory.mktemp("site"), DATABASE_URL=url, WEB_CONCURRENCY="3") as running:
        yield running


def replies_at_once(clients, path, **fields):
    barrier = Barrier(len(clients))

    def send(client):
        barrier.wait()
        return client.post(path, **fields)

    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(send, clients))


def at_once(clients, path, **fields):
    assert all(reply.leads_to for reply in replies_at_once(clients, path, **fields))


def visitors(ports, path="/"):
    """The first of every two asks for the page in the answer, as the scripts do."""
    clients = [Client(port, headers="" if number % 2 else PREFER_PAGE) for number, port in enumerate(ports)]
    for client in clients:
        client.open(path)
    return clients


def tabs(player, count):
    twins = [player.twin() for _ in range(count)]
    for twin in twins[::2]:
        twin.headers = ""
    return twins


def room_of(ports):
    (host,) = visitors(ports[:1])
    host.submit("/rooms")
    students = visitors(ports, host.path)
    at_once(students, f"{host.path}/join")
    return host, students


def play_knockout(host, students):
    """Every match of a stage gets its last throws at the same instant."""
    room = host.path
    host.submit(f"{room}/start", activity="knockout")
    while playing := [student for student in students if "/throw" in student.open().text]:
        pairs = {}
        for student in playing:
            names = student.open().text.partition('class="headline"')[2].split('<bdi translate="no">')[1:3]
            pairs.setdefault(frozenset(name.partition("<")[0] for name in names), []).append(student)
        for _ in range(2):
            for winner, loser in pairs.values():
                winner.open()
                loser.open()
                winner.fields["gesture"], loser.fields["gesture"] = "rock", "scissors"
            at_once(playing, f"{room}/throw")
    assert len({client.open().hook("champion") for client in (host, *students)} - {None}) == 1
    assert len(host.table(f"{room}/results.csv")) == 4 * (len(students) - 1)


def play_duel(first, second):
    first.submit("/duels")
    second.submit(f"{first.path}/join")
    for match in range(5):
        for round in range(1, 4):
            first.fields["gesture"], second.fields["gesture"] = "rock", "scissors"
            at_once([first, second, first.twin(second.port), second.twin(first.port)], f"{first.path}/throw")
            assert (first.open().hook("score"), second.open().hook("score")) == (f"{round}-0", f"0-{round}")
        assert f"Head to head: {match + 1}–0" in first.open().text
        at_once([first, second], f"{first.path}/rematch")
        assert (first.open().hook("score"), second.open().hook("score")) == ("0-0", "0-0")


def test_one_form_sent_from_many_tabs_counts_once(server):
    (player,) = visitors([server.port])
    player.submit("/new", format="endless", opponent="learner")
    for _ in range(20):
        at_once(tabs(player, 10), "/throw", gesture="rock")
        player.open("/")
    assert player.games() == len(player.table("/stats.csv")) == 20


def test_no_concurrent_post_is_lost(server):
    (player,) = visitors([server.port])
    del player.fields["turn"]  # with it, only the first would count
    for _ in range(10):
        at_once(tabs(player, 20), "/new", format="single")
    assert player.open("/").fields["turn"] == "200"


def test_of_those_who_press_join_at_once_one_plays(server):
    (creator,) = visitors([server.port])
    for _ in range(5):
        creator.submit("/duels")
        hopefuls = visitors([server.port] * 6, creator.path)
        at_once(hopefuls, f"{creator.path}/join")
        assert sorted("/throw" in hopeful.open().text for hopeful in hopefuls) == [False] * 5 + [True]


def test_simultaneous_throws_and_rematches_in_a_duel(server):
    play_duel(*visitors([server.port] * 2))


def test_one_nickname_chosen_at_once_goes_to_one_student(server):
    (host,) = visitors([server.port])
    host.submit("/rooms")
    students = visitors([server.port] * 8, host.path)
    at_once(students, f"{host.path}/join", name="Sam")
    assert sum("You’re in" in student.open().text for student in students) == 1


def test_a_double_start_and_a_class_throwing_at_once(server):
    host, students = room_of([server.port] * 12)
    at_once(
        [host.twin() for _ in range(4)], f"{host.path}/start", activity="experiment", opponent="classmate"
    )
    for _ in range(5):
        for student in students:
            student.open()
        at_once(students, f"{host.path}/throw", gesture="rock")
    assert [row["activity_number"] for row in host.table(f"{host.path}/results.csv")] == ["1"] * 60
    assert "30 rounds, for the first of each pair" in host.open().text


def test_knockout_matches_that_finish_at_the_same_instant(server):
    play_knockout(*room_of([server.port] * 8))


@pytest.mark.parametrize("migrated", [False], ids=["empty"])
@on_both_databases
def test_two_instances_started_together_on_an_empty_database_are_one_site(tmp_path, database_url):
    instances = [Server(tmp_path / name, DATABASE_URL=database_url) for name in ("one", "two")]
    try:
        for instance in instances:
            instance.launch()
        ports = [instance.start().port for instance in instances]
        play_duel(*visitors(ports))
        host, students = room_of(ports * 2)
        # No sticky routing: everyone carries on at the other instance.
        play_knockout(host.twin(ports[1]), [student.twin(sum(ports) - student.port) for student in students])
    finally:
        for instance in instances:
            instance.kill()


def test_tabs_at_once_make_one_challenge_and_get_one_try(server):
    mia, sam = visitors([server.port] * 2)
    mia.submit("/new", format="twenty-rounds", opponent="cycler")
    for _ in range(20):
        mia.submit("/throw", gesture="rock")
    at_once(tabs(mia, 4), "/challenges", name="Mia")
    (link,) = re.findall(r'href="(/c/\w+)"', mia.open("/ladder").text)
    sam.open(link)
    at_once(tabs(sam, 4), f"{link}/join", name="Sam")
    sam.open(link)
    at_once(tabs(sam, 4), f"{link}/throw", gesture="rock")
    assert "Round 2 of 20" in sam.open(link).text
    assert mia.open(link).text.count('id="entry-') == 2


def device_link(player):
    return urlsplit(player.submit("/devices").hook("device-link")).path


def linked(player):
    (other,) = visitors([player.port], link := device_link(player))
    other.submit(link)
    other.open("/")
    return other


def test_throws_from_several_devices_count_once(server):
    (laptop,) = visitors([server.port])
    laptop.submit("/new", format="endless")
    devices = [laptop, *(linked(laptop) for _ in range(3))]
    for turn in range(1, 11):
        at_once(devices, "/throw", gesture="rock", turn=turn)
    assert [device.games() for device in devices] == [10] * 4


def test_a_device_link_lets_in_one_of_many(server):
    (laptop,) = visitors([server.port])
    laptop.submit("/throw", gesture="rock", turn=0)
    for _ in range(5):
        takers = visitors([server.port] * 6, link := device_link(laptop))
        assert [reply.status for reply in replies_at_once(takers, link)].count(404) == 5
        assert sum(taker.games() for taker in takers) == 1


def test_of_browsers_that_sign_each_other_out_one_remains(server):
    for _ in range(5):
        (laptop,) = visitors([server.port])
        laptop.submit("/throw", gesture="rock", turn=0)
        devices = [laptop, *(linked(laptop) for _ in range(3))]
        assert [reply.status for reply in replies_at_once(devices, "/devices/forget")].count(400) == 3
        assert sum(device.games() for device in devices) == 1


def test_two_players_who_accept_each_others_links_at_once_become_one(server):
    for _ in range(10):
        pair = visitors([server.port] * 2)
        pair[0].submit("/throw", gesture="rock", turn=0)
        links, barrier = [device_link(each) for each in reversed(pair)], Barrier(2)

        def accept(client, link, barrier=barrier):
            barrier.wait()
            return client.post(link).status

        with ThreadPoolExecutor(2) as pool:
            assert max(pool.map(accept, pair, links)) < 500
        assert pair[0].games() == pair[1].games()
