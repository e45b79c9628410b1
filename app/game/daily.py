"""One player's goes at the daily rival: one a day, and a streak for coming back."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from app.game.formats import GO_ROUNDS
from app.game.ladder import Go
from app.game.rules import Gesture

_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class DailyGo:
    go: Go
    day: date  # on which it began, and for which it counts
    match_number: int  # in its player's history
    ended_on: date | None = None

    def play(self, rng: Random, gesture: Gesture, today: date) -> "DailyGo":
        go = self.go.play(rng, gesture)
        return replace(self, go=go, ended_on=today if go.match.over else None)


@dataclass(frozen=True, slots=True)
class Daily:
    latest: DailyGo | None = None
    finished_days: frozenset[date] = frozenset()

    @property
    def under_way(self) -> bool:
        return self.latest is not None and not self.latest.go.match.over

    @property
    def turn(self) -> int:
        """It counts the rounds of all days, so that a form from yesterday plays nothing today."""
        unfinished = self.latest.go.match.score.total if self.latest and self.under_way else 0
        return GO_ROUNDS * len(self.finished_days) + unfinished

    def may_start(self, today: date) -> bool:
        return not self.under_way and today not in self.finished_days

    def shown(self, today: date) -> DailyGo | None:
        """The go to show. One that was finished late stays for the rest of that day, or until the next."""
        if self.latest and (not self.may_start(today) or self.latest.ended_on == today):
            return self.latest
        return None

    def streak(self, today: date) -> int:
        """Days in a row with a finished go. Today unplayed does not yet break it."""
        last = today if today in self.finished_days else today - _ONE_DAY
        if self.latest and self.under_way and self.latest.day == last:
            last -= _ONE_DAY  # nor does a go that midnight has cut in two
        days = 0
        while last - days * _ONE_DAY in self.finished_days:
            days += 1
        return days

    def start(self, go: Go, today: date, match_number: int) -> "Daily":
        if not self.may_start(today):
            raise ValueError("There is one go a day, and one at a time.")
        return replace(self, latest=DailyGo(go, today, match_number))

    def seen_on(self, today: date) -> "Daily":
        """The same, where the latest go's end reaches its player only today."""
        return replace(self, latest=self.latest and replace(self.latest, ended_on=today))

    def after(self, played: DailyGo) -> "Daily":
        """The same, with a further round of the latest go."""
        return Daily(played, self.finished_days | {played.day} if played.ended_on else self.finished_days)
