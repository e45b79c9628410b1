"""A room in memory: it applies an activity's changes as the store does, and checks each of them."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from app.game.activities import Experiment
from app.game.activities.base import Throws
from app.game.match import Throw

# What may happen next. The number picks whom it happens to.
events = st.lists(
    st.tuples(
        st.sampled_from(
            ["throw"] * 6 + ["join", "depart", "return", "forfeit", "forfeit all", "replace", "reopen"]
        ),
        st.integers(0, 999),
    ),
    max_size=60,
)


class Room:
    def __init__(self, activity, players, seed=0):
        self.rng = Random(seed)
        self.activity = activity
        self.tables, self.table_of, self.record = [], {}, []
        self.present, self.gone = list(range(1, players + 1)), []
        self.apply(activity.start(self.present, self.rng))

    def apply(self, changes, reopens=False):
        assert changes.activity.ended or not self.activity.ended or reopens
        self.activity = changes.activity
        for update in changes.updates:
            table = update.table
            assert not table.ready, "a round in which all have thrown was left unplayed"
            if table.id is None:
                table = replace(table, id=len(self.tables) + 1)
                self.tables.append(table)
                self.table_of |= dict.fromkeys(table.seats, table.id)
            self.tables[table.id - 1] = table
            self.record += [(table.id, line) for line in update.record]
        playing = [seat for table in self.playing() for seat in table.seats]
        assert len(playing) == len(set(playing)), "someone sits at two open tables"

    def playing(self):
        return [table for table in self.tables if self.activity.is_playing(table)]

    def table(self, seat):
        return self.tables[self.table_of[seat] - 1] if seat in self.table_of else None

    def chair(self, seat):
        return self.table(seat).chair_of(seat)

    def awaited(self):
        return [seat for table in self.playing() for seat in table.awaited if seat not in self.gone]

    def throw(self, seat, gesture=None, randomised=False):
        gesture = gesture or self.rng.choice(self.activity.rules.gestures)
        if self.activity.throws is Throws.BOTH:
            randomised = self.activity.throws_at(self.table(seat)) is Throws.RANDOM
        table = self.table(seat).throw(seat, Throw(gesture, randomised))
        if table.ready:
            self.apply(self.activity.finish_round(table, self.rng))
        else:
            self.tables[table.id - 1] = table

    def play_round(self, gestures):
        for seat, gesture in gestures.items():
            self.throw(seat, gesture)

    def play_out(self):
        for _ in range(1000):
            if not (awaited := self.awaited()):
                return
            for seat in awaited:
                self.throw(seat)
        raise AssertionError("It never ends")

    def join(self):
        self.present.append(seat := len(self.present) + len(self.gone) + 1)
        self.apply(self.activity.admit(seat, None, self.rng))
        return seat

    def depart(self, seat):
        self.present.remove(seat)
        self.gone.append(seat)
        self.apply(self.activity.depart(seat, self.table(seat), self.rng))

    def restore(self, seat):
        self.gone.remove(seat)
        self.present.append(seat)
        self.apply(self.activity.admit(seat, self.table(seat), self.rng))

    def forfeit(self, *seats):
        self.apply(self.activity.forfeit_awaited(list(self.tables), seats, self.rng))

    def replace(self, seat):
        if self.table(seat):
            self.apply(self.activity.excuse(seat, self.table(seat), self.rng))

    def end_and_reopen(self):
        """Where that can be done. Someone joins in between, and so has no table yet."""
        if isinstance(self.activity, Experiment):
            self.apply(self.activity.end())
            self.join()
            latest = {seat: self.table(seat) for seat in self.table_of}
            self.apply(self.activity.reopen(latest, self.present, self.rng), reopens=True)
            assert all(len(table.seats) == 1 for table in self.playing())

    def undergo(self, happenings):
        for event, pick in happenings:
            act, among = {
                "throw": (self.throw, self.awaited()),
                "join": (lambda _: self.join(), [None]),
                "depart": (self.depart, self.present),
                "return": (self.restore, self.gone),
                "forfeit": (self.forfeit, self.present),
                "forfeit all": (lambda _: self.forfeit(*self.present), [None]),
                "replace": (self.replace, self.present),
                "reopen": (lambda _: self.end_and_reopen(), [None]),
            }[event]
            if among:
                act(among[pick % len(among)])
