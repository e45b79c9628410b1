from tests.databases import on_both_databases


def start(room, *names):
    students = dict(zip(names, room.join(*names), strict=True))
    room.command("start", activity="knockout")
    return students


def opponent(student):
    return student.get().soup.select(".scoreboard bdi")[1].text if student.get().offers("throw") else None


def beat(room, winner, loser):
    for _ in range(2):
        room.throw(loser, "scissors")
        room.throw(winner, "rock")


def forfeit_all(room):
    return room.projector().soup.select_one("#forfeit-all")["value"]


def test_a_knockout_needs_two(room):
    room.join("Alone")
    assert "at least 2" in room.command("start", activity="knockout").alert


@on_both_databases
def test_it_ends_with_the_champion_on_every_screen(room):
    students = start(room, "A", "B", "C", "D")
    (late,) = room.join("Late")
    first_out = students.pop(opponent(students["A"]))
    _, finalist, other = students
    beat(room, students["A"], first_out)
    assert "You’re through!" in students["A"].page.text
    assert "You’re out" in first_out.get().text
    assert students[finalist].get().offers("throw")

    beat(room, students[finalist], students[other])
    page = students[finalist].page
    assert (page.hook("score"), page.hook("outcome")) == ("0-0", None)
    assert "Last match ended 2–0 with Rock v Scissors" in page.text
    assert (first_out.poll(), late.poll()) == (200, 200)

    beat(room, students["A"], students[finalist])
    screens = [room.projector(), *(student.get() for student in (*students.values(), first_out, late))]
    assert {page.hook("champion") for page in screens} == {"A"}
    assert len(room.rows()) == 12
    assert room.host.page.offers("start")


def test_a_phone_does_not_hear_of_other_matches(room):
    students = start(room, "A", "B", "C", "D")
    rival = opponent(students["A"])
    beat(room, *(student for name, student in students.items() if name not in ("A", rival)))
    assert students["A"].poll() == 204


@on_both_databases
def test_the_host_moves_on_without_one_of_five_who_walked_away(room):
    students = start(room, "A", "B", "C", "D", "Gone")
    del students["Gone"]
    for _ in range(4):
        name, rival = next((name, rival) for name in students if (rival := opponent(students[name])))
        if rival == "Gone":
            room.throw(students[name], "rock")
            assert room.projector().soup.select_one(".late bdi").text == "Gone"
            room.press("Forfeit Gone")
            assert "Gone forfeited" in students[name].get().text
        else:
            beat(room, students[name], students[rival])
    assert room.projector().hook("champion") in students
    forfeits = {row["player"] == "Gone": row["outcome"] for row in room.rows() if not row["gesture"]}
    assert forfeits == {True: "loss", False: "win"}


def test_forfeiting_everyone_tosses_coins_and_one_press_settles_one_round(room):
    students = start(room, *"ABCDEFGH")
    for _ in range(3):
        seats = forfeit_all(room)
        decided = [len(room.rows()) for _ in range(2) if room.command("forfeit", seats=seats)]
        assert decided[0] == decided[1]
    assert len(room.rows()) == 2 * 7
    assert "won the coin toss" in students[room.projector().hook("champion")].get().text


def test_whoever_threw_after_the_host_looked_is_spared(room):
    students = start(room, "A", "B")
    seats = forfeit_all(room)
    room.throw(students["B"], "rock")
    assert room.command("forfeit", seats=seats).hook("champion") == "B"


def test_a_player_removed_while_waiting_stalls_nobody(room):
    students = start(room, "Ann", "Bob", "Cat")
    bye = next(name for name in students if not opponent(students[name]))
    assert "You have a bye" in students.pop(bye).page.text
    room.press(f"Remove {bye}", on="/manage")
    beat(room, *students.values())
    assert room.projector().hook("champion") == next(iter(students))
    assert bye not in room.host.page.text


def test_the_host_can_end_it_without_a_champion(room):
    students = start(room, "A", "B")
    assert room.host.submit("end").hook("champion") is None
    assert "The host ended the knockout" in students["A"].get().text


def test_a_big_field_is_a_list_until_32_are_left(room):
    start(room, *map(str, range(40)))
    assert "40 of 40 still in" in room.projector().text
    assert room.command("forfeit", seats=forfeit_all(room)).soup.select_one("#bracket")


def test_the_host_can_forfeit_only_those_who_keep_someone_waiting(room):
    students = start(room, "A", "B", "C", "D")
    late = opponent(students["A"])
    room.throw(students["A"], "rock")
    room.command("forfeit", seats=room.projector().soup.select_one("#waiting-for .danger")["value"])
    assert {row["player"]: row["outcome"] for row in room.rows()} == {"A": "win", late: "loss"}


def test_the_projector_shows_the_score_of_matches_in_play(room):
    students = start(room, "A", "B")
    room.throw(students["A"], "rock")
    room.throw(students["B"], "paper")
    shown = {side.bdi.text: side.b.contents[0] for side in room.projector().soup.select(".pairing > span")}
    assert shown == {"A": "0", "B": "1"}


def test_a_seat_left_through_not_you_holds_nobody_up(room):
    students = start(room, "Stays", "Goes")
    students["Goes"].get()
    students["Goes"].submit("new-player")
    assert room.projector().hook("champion") == "Stays"
    assert "at least 2" in room.command("start", activity="knockout").alert


def test_a_winning_round_is_shown_when_the_next_opponent_was_removed(room):
    students = start(room, "A", "B", "C", "D")
    loser = students.pop(opponent(students["A"]))
    _, finalist, other = students
    beat(room, students[finalist], students[other])
    room.press(f"Remove {finalist}", on="/manage")
    beat(room, students["A"], loser)
    page = students["A"].page
    assert (page.round, page.hook("score"), page.hook("champion")) == (
        ("rock", "scissors", "win"),
        "2-0",
        "A",
    )
    assert "forfeited, so you went through" in page.text
