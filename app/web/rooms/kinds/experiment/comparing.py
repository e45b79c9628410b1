"""Two experiments side by side. Each may be from any room that the viewer hosts."""

from dataclasses import dataclass

from app.game.activities import Experiment, checks, findings
from app.game.codes import read_code
from app.store.rooms import activities, results, rooms
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.web.charts import BarChart
from app.web.language import _
from app.web.player import player_id
from app.web.rooms.kinds.experiment import charts, lessons, settings, verdicts
from app.web.rooms.kinds.experiment.verdicts import Verdict
from app.web.rooms.names import activity_title, room_title

# How many of the host's other rooms the menus list, last used first. An address may name any.
MOST_OTHER_ROOMS = 20


@dataclass(frozen=True)
class Comparable:
    """An experiment that could be compared."""

    room: Room
    stored: StoredActivity[Experiment]
    elsewhere: bool  # it is not from the room whose page this is

    @property
    def key(self) -> str:
        """What an address calls it: "2", or "K7M2QX-2" in another room."""
        return f"{self.room.code}-{self.stored.number}" if self.elsewhere else str(self.stored.number)

    @property
    def label(self) -> str:
        return activity_title(self.stored.number, settings.title(self.stored.activity))

    @property
    def full_label(self) -> str:
        return self.label_with_room if self.elsewhere else self.label

    @property
    def label_with_room(self) -> str:
        # The class sees this, and a whole code would let it into another class's room.
        title, code = room_title(self.room), f"{self.room.code[:2]}…"
        # Translators: A room's title and its code, and then one of its activities.
        return _("%(title)s (%(code)s) · %(activity)s", title=title, code=code, activity=self.label)


@dataclass(frozen=True)
class Comparison:
    title: str | None
    charts: list[BarChart]
    verdict: Verdict | None
    chosen_half_only: bool  # of one experiment, or of both


def offered(here: Room) -> list[Comparable]:
    """This room's experiments, and then those of the host's other rooms that are as real as it is."""
    others = [room for room in _hosted() if room.id != here.id and room.pretend == here.pretend]
    return [
        Comparable(room, stored, room is not here)
        for room in (here, *others[:MOST_OTHER_ROOMS])
        for stored in activities.of_kind(room, Experiment)
    ]


def usual_pair(choices: list[Comparable]) -> tuple[Comparable | None, Comparable | None]:
    """This room's latest experiment that has a match: its lesson in another room, or any that fits."""
    own = [each for each in choices if not each.elsewhere]
    pairs = [
        (other, each)
        for each in own
        for other in choices
        if (other.elsewhere or other.stored.id < each.stored.id)
        and findings.comparable(other.stored.activity, each.stored.activity)
    ]

    def likelihood(pair: tuple[Comparable, Comparable]) -> tuple[int, ...]:
        other, each = pair
        same_lesson = other.stored.activity.lesson == each.stored.activity.lesson
        is_other_section = same_lesson and other.elsewhere and bool(each.stored.activity.lesson)
        return same_lesson, each.stored.id, is_other_section, not other.elsewhere, other.stored.id

    if pairs:
        return max(pairs, key=likelihood)
    return own[-2] if len(own) > 1 else None, own[-1] if own else None


def named(here: Room, key: str) -> Comparable | None:
    """The experiment with this key. One in somebody else's room is as unknown as one that does not exist."""
    code, _dash, number = key.rpartition("-")
    room = next((each for each in _hosted() if each.code == read_code(code)), None) if code else here
    if room is None or not number.isdecimal() or len(number) > 9:
        return None
    stored = activities.if_of_kind(activities.numbered(room, int(number)), Experiment)
    return Comparable(room, stored, room.id != here.id) if stored else None


def objection(first: Comparable | None, second: Comparable | None) -> str | None:
    if first is None or second is None or first.stored.id == second.stored.id:
        return _("Choose two different experiments to compare.")
    if first.room.pretend != second.room.pretend:
        return _("A pretend class cannot be compared with a real one.")
    if not findings.comparable(first.stored.activity, second.stored.activity):
        return _("These two cannot be compared: they need the same rules and the same number of sides.")
    if covered := [each for each in (first, second) if not each.stored.activity.shows_counts]:
        return _("These results are still covered: %(activity)s.", activity=covered[0].full_label)
    return None


def without_verdict(first: Comparable | None, second: Comparable | None) -> list[Comparable]:
    """Those of the two that the host has yet to end or uncover."""
    both = {each.key: each for each in (first, second) if each}
    return [each for each in both.values() if not each.stored.activity.shows_verdict]


def comparison(first: Comparable, second: Comparable) -> Comparison:
    experiments = first.stored.activity, second.stored.activity
    one, other = map(lessons.of, experiments)
    question = findings.to_compare(*experiments, one.test if one and one is other else None)
    names_rooms = first.elsewhere or second.elsewhere
    drawn = [
        charts.compared(question, each.label_with_room if names_rooms else each.label, test)
        for each, test in zip((first, second), findings.side_by_side(*experiments, question), strict=True)
    ]
    if any(map(lessons.hides_lines, experiments)):
        drawn = [chart.without_lines() for chart in drawn]
    told = None
    if all(each.shows_verdict for each in experiments):
        played, again = ((each.stored.activity, results.record(each.stored.id)) for each in (first, second))
        told = verdicts.of_comparison(checks.between(played, again, question), question)
    return Comparison(charts.title(question), drawn, told, any(each.in_halves for each in experiments))


def _hosted() -> list[Room]:
    return [room for room in rooms.of_player(player_id()) if room.hosted]
