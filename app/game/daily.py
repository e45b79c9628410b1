"""One player's days with the daily rival: one try a day, and a streak for coming back."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from app.game.formats import TRY_ROUNDS

_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Daily:
    finished_days: frozenset[date] = frozenset()
    day: date | None = None  # on which the latest try began, and for which it counts
    ended_on: date | None = None  # when its player saw it end

    @property
    def under_way(self) -> bool:
        return self.day is not None and self.ended_on is None

    @property
    def first_turn(self) -> int:
        """The next try's. It counts the rounds of all days, so that yesterday's form plays nothing today."""
        return TRY_ROUNDS * len(self.finished_days)

    def may_start(self, today: date) -> bool:
        return not self.under_way and today not in self.finished_days

    def shows_try(self, today: date) -> bool:
        """One that was finished late stays for the rest of that day, or until the next is started."""
        return not self.may_start(today) or self.ended_on == today

    def streak(self, today: date) -> int:
        """Days in a row with a finished try. Today unplayed does not yet break it."""
        last = today if today in self.finished_days else today - _ONE_DAY
        if self.under_way and self.day == last:
            last -= _ONE_DAY  # nor does a try that midnight has cut in two
        days = 0
        while last - days * _ONE_DAY in self.finished_days:
            days += 1
        return days

    def start(self, today: date) -> "Daily":
        if not self.may_start(today):
            raise ValueError("There is one try a day, and one at a time.")
        return Daily(self.finished_days, today)

    def finish(self, today: date) -> "Daily":
        return replace(self, finished_days=self.finished_days | {self.day or today}, ended_on=today)
