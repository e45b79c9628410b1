"""One player's days with the daily rival: one try a day, and a streak for coming back."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from app.game.formats import TRY_ROUNDS

_ONE_DAY = timedelta(days=1)
_WEEK = timedelta(days=7)
# With fewer finished tries than this, a share of them would say too much about the others.
FEWEST_TO_COMPARE = 5


@dataclass(frozen=True, slots=True)
class Daily:
    finished_days: frozenset[date] = frozenset()
    day: date | None = None  # on which the latest try began, and for which it counts
    ended_on: date | None = None  # when its player saw it end
    scores: dict[date, int] = field(default_factory=dict)  # of the week up to the latest finished day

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

    def was_yesterday(self, today: date) -> bool:
        """Whether the latest try ended yesterday, so that its result can still be sent."""
        return self.ended_on == today - _ONE_DAY

    def week(self, today: date) -> int:
        """The sum over today and the six days before. A missed day, or a score below 0, counts as 0."""
        return sum(max(net, 0) for day, net in self.scores.items() if today - _WEEK < day <= today)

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
        return replace(self, day=today, ended_on=None)

    def finish(self, today: date, net: int) -> "Daily":
        day = self.day or today
        scores = {other: score for other, score in self.scores.items() if other > day - _WEEK} | {day: net}
        return replace(self, finished_days=self.finished_days | {day}, ended_on=today, scores=scores)
