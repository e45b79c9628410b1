"""An experiment: everyone plays the same number of rounds, and the results are pooled."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from random import Random
from typing import Self

from app.game import computer
from app.game.activities.at_tables import AtTables, reveal
from app.game.activities.base import Changes, RecordLine, Refusal, Throws, Update
from app.game.activities.pool import Pool
from app.game.activities.seating import ALONE, STRANGERS, WITH_PEOPLE, Seating
from app.game.computer import READY_MADE, RIVALS, Opponent
from app.game.formats import TRY_ROUNDS
from app.game.match import RECENT_ROUNDS, Match
from app.game.rules import CLASSIC
from app.game.statistics import step_from
from app.game.table import Chair, Table

DEFAULT_ROUNDS = 20
MAX_ROUNDS = 300
OPPONENTS = (*READY_MADE, *WITH_PEOPLE)


class Uncovered(IntEnum):
    """How much of the class's results may be seen. A verdict also waits for the end."""

    NOTHING = 0
    COUNTS = 1
    VERDICT = 2


@dataclass(frozen=True, kw_only=True)
class Experiment(AtTables):
    kind = "experiment"

    rounds: int = DEFAULT_ROUNDS
    opponent: str = Opponent.RANDOM
    throws: Throws = Throws.EITHER
    hidden: bool = False
    uncovered: Uncovered = Uncovered.NOTHING  # by the host, if it is hidden
    lesson: str = ""  # the name of the one that it was started as, if any
    pool: Pool = field(default_factory=Pool)
    gone: tuple[int, ...] = ()  # the seats that left, or were removed, before the end
    homework: bool = False
    reopened: int = 0  # how many times

    @property
    def at_own_pace(self) -> bool:
        """Whether everyone has a table of their own, so that nobody ever waits."""
        return self.homework or self.reopened > 0

    @property
    def includes_the_away(self) -> bool:
        return self.homework

    @property
    def has_make_ups(self) -> bool:
        return self.homework

    @property
    def may_reopen(self) -> bool:
        return self.ended

    @property
    def times_reopened(self) -> int:
        return self.reopened

    @property
    def in_company(self) -> bool:
        """Whether students share tables, so that one can keep others waiting."""
        return self.seating is not ALONE and not self.at_own_pace

    @property
    def in_halves(self) -> bool:
        return self.throws is Throws.BOTH

    @property
    def first_half(self) -> int:
        """How many rounds the first half has. An odd round goes to it."""
        return (self.rounds + 1) // 2

    @property
    def seating(self) -> Seating:
        return WITH_PEOPLE.get(self.opponent, ALONE)

    @property
    def computer(self) -> Opponent:
        """Who takes the chairs that no student has."""
        return Opponent(self.opponent) if self.seating is ALONE else Opponent.RANDOM

    @property
    def match(self) -> Match:
        # It takes more than a few rounds to see a rival's habit.
        remembers = TRY_ROUNDS if self.computer in RIVALS else RECENT_ROUNDS
        return Match(self.rounds, rules=self.rules, remembers=remembers)

    @property
    def shows_counts(self) -> bool:
        return not self.hidden or self.uncovered >= Uncovered.COUNTS

    @property
    def shows_verdict(self) -> bool:
        """Whether the verdict may be seen. It waits for the end: testing every throw raises false alarms."""
        return self.ended and (not self.hidden or self.uncovered is Uncovered.VERDICT)

    @property
    def traced(self) -> str:
        """The count that the curve follows: wins, or ties between students, where each win is also a loss."""
        return "outcome win" if self.seating is ALONE else "outcome tie"

    def throws_at(self, table: Table) -> Throws:
        if not self.in_halves:
            return self.throws
        return Throws.CHOSEN if table.rounds_played < self.first_half else Throws.RANDOM

    def counts_as_move(self, from_random: bool, to_random: bool) -> bool:
        """Whether two throws in a row count towards habits. Random ones do only where all are random."""
        return self.throws is Throws.RANDOM or not (from_random or to_random)

    def refusal(self, players: int) -> Refusal | None:
        if self.rules.has_points and self.rules.name != CLASSIC.name:
            return Refusal.POINTS_NEED_CLASSIC
        if self.rules.has_points and (self.seating is ALONE or self.seating.sides != 2):
            return Refusal.POINTS_NEED_PAIRS
        if not self.computer.plays(self.rules):
            return Refusal.OPPONENT_NEEDS_CLASSIC
        if self.seating is ALONE:
            return None
        if self.in_halves:
            return Refusal.HALVES_NEED_COMPUTER
        return None if players or self.homework else Refusal.NEEDS_PLAYERS

    def start(self, seats: Sequence[int], rng: Random) -> Changes[Self]:
        groups = (ALONE if self.homework else self.seating).groups(rng.sample(seats, len(seats)))
        return Changes(self, tuple(Update(self._seated(map(Chair, group), rng)) for group in groups))

    def admit(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        if self.ended:
            return Changes(self)
        back = replace(self, gone=tuple(other for other in self.gone if other != seat))
        return Changes(back, () if table else (Update(self._seated([Chair(seat)], rng)),))

    def depart(self, seat: int, table: Table | None, rng: Random) -> Changes[Self]:
        if self.ended or table is None or seat in self.gone:
            return Changes(self)
        return replace(self, gone=(*self.gone, seat)).excuse(seat, table, rng)

    def may_replace(self, seat: int, table: Table) -> bool:
        """Whether the class is waiting for this player, in an experiment between students."""
        return self.is_playing(table) and self.in_company and seat not in table.replaced

    def excuse(self, seat: int, table: Table, rng: Random) -> Changes[Self]:
        """Give the computer an absent player's chair. They may return, so they get their own table."""
        if not self.may_replace(seat, table):
            return Changes(self)
        parts = [table]
        if len(table.seats) > 1:
            own = self._moved(table.chair_of(seat), table, rng)
            parts = [table.with_chair(seat, self._computer_chair(rng)), own]
        changes = Changes(self)
        for part in parts:
            changes = changes.then(changes.activity._carry_on(part, seat, rng))
        return changes

    def is_under_way(self, tables: Collection[Table]) -> bool:
        """Whether anyone is still playing. Whoever was replaced is not, until they throw again."""
        if self.at_own_pace:
            return not self.ended  # more may come, long after the first have finished
        attended = [table for table in tables if not set(table.seats) <= set(table.replaced)]
        return super().is_under_way(attended) and bool(attended or not tables)

    def finish_round(self, table: Table, rng: Random) -> Changes[Self]:
        update = reveal(table, self.match, self.seating.meetings(len(table.chairs), rng))
        played = replace(update.table, open=update.table.rounds_played < self.rounds, replaced=())
        seen = [kind for line in update.record for kind in self._kinds(line, played.chairs[line.side])]
        after = replace(self, pool=self.pool.after(seen, self.traced))
        return Changes(after, (replace(update, table=self._resealed(played, rng)),))

    def reopen(self, tables: Mapping[int, Table], present: Collection[int], rng: Random) -> Changes[Self]:
        """Let everyone with rounds left go on alone. `tables` has each seat's latest."""
        if not self.ended:
            return Changes(self)
        shared = {table.id: table for table in tables.values() if table.open and len(table.seats) > 1}
        updates = [replace(table, open=False) for table in shared.values()]
        for table in shared.values():
            # A throw that was still waiting for the others' is dropped: its round was never played.
            chairs = [replace(table.chair_of(seat), hidden=None) for seat in table.seats]
            updates += [self._moved(chair, table, rng) for chair in chairs]
        updates += [self._seated([Chair(seat)], rng) for seat in present if seat not in tables]
        gone = tuple(seat for seat in tables if seat not in present)
        return Changes(
            replace(self, ended=False, reopened=self.reopened + 1, gone=gone), tuple(map(Update, updates))
        )

    def uncover(self, step: Uncovered) -> Changes[Self]:
        return Changes(replace(self, uncovered=max(self.uncovered, step)) if self.ended else self)

    def ranked(self, chairs: Iterable[Chair]) -> list[Chair]:
        """The chairs, best first. Whoever has not played yet comes last."""

        def merit(chair: Chair) -> tuple[int, ...]:
            points = chair.points if self.rules.has_points else 0
            return chair.score.total > 0, points, chair.score.wins, -chair.score.losses

        return sorted(chairs, key=merit, reverse=True)

    def _carry_on(self, table: Table, absent: int, rng: Random) -> Changes[Self]:
        """Go on without this player, whom the table marks as replaced until it finishes another round."""
        activity, update = self, Update(table, same_round=True)
        if table.ready:
            finished = self.finish_round(table, rng)
            activity, (update,) = finished.activity, finished.updates
        marked = replace(update.table, replaced=(*update.table.replaced, absent))
        return Changes(activity, (replace(update, table=marked),))

    def _moved(self, chair: Chair, source: Table, rng: Random) -> Table:
        """A table of its own for this chair, which still shows the round that it last played."""
        return replace(self._seated([chair], rng), shown=source.shown)

    def _seated(self, people: Iterable[Chair], rng: Random) -> Table:
        chairs = list(people)
        chairs += [self._computer_chair(rng) for _ in range(self.seating.spare_chairs(len(chairs)))]
        return Table(tuple(chairs))

    def _computer_chair(self, rng: Random) -> Chair:
        return Chair(None, sealed=computer.first_throw(rng, self.computer, self.rules))

    def _resealed(self, table: Table, rng: Random) -> Table:
        """The table once each of the computer's chairs has shown its spent throw, and sealed the next."""
        match = table.chair_of(table.seats[0]).told_as(self.match)
        chairs, memory = list(table.chairs), None
        for side, chair in enumerate(chairs):
            if chair.sealed:
                own = computer.recall(self.computer, table.memory, match, chair.sealed.draw)
                sealed = computer.next_throw(rng, self.computer, match, chair.sealed, own)
                chairs[side] = Chair(None, sealed=sealed, revealed=chair.sealed)
                memory = own.dumps() if own and table.open else None
        return replace(table, chairs=tuple(chairs), memory=memory)

    def _kinds(self, line: RecordLine, chair: Chair) -> Iterator[str]:
        """All that one player's part in a round counts as, in the pool."""
        *earlier, last = chair.recent
        yield f"{'randomised' if last.randomised else 'chosen'} {last.gesture}"
        if self.in_halves and last.randomised:
            yield from ("rounds", f"second half {last.outcome}")
        elif line.counted:
            yield from ("rounds", f"outcome {last.outcome}")
            yield f"pairing {last.gesture} {last.against}" if last.against else f"different {line.gestures}"
        if self.seating is STRANGERS:
            yield f"round {line.number} {last.gesture}"
        if earlier and self.counts_as_move(earlier[-1].randomised, last.randomised):
            before = earlier[-1]
            yield f"after {before.outcome} {'stay' if before.gesture == last.gesture else 'shift'}"
            if self.rules == CLASSIC:
                yield f"step {step_from(before.gesture, last.gesture)}"
