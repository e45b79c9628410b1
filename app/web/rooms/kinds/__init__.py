"""The pages of each kind of activity. Their templates are in `templates/rooms/<kind>/`."""

from dataclasses import dataclass
from typing import Any

from app.game.activities import Activity, Experiment, Knockout, League, LineUp
from app.store.rooms.activities import StoredActivity
from app.web.rooms.kinds.base import Presenter
from app.web.rooms.kinds.experiment.presenter import ExperimentPresenter
from app.web.rooms.kinds.knockout import KnockoutPresenter
from app.web.rooms.kinds.league.presenter import LeaguePresenter
from app.web.rooms.kinds.line_up import LineUpPresenter
from app.web.rooms.names import activity_title, dated

PRESENTERS: dict[str, Presenter[Any]] = {
    Experiment.kind: ExperimentPresenter(),
    Knockout.kind: KnockoutPresenter(),
    LineUp.kind: LineUpPresenter(),
    League.kind: LeaguePresenter(),
}


@dataclass(frozen=True)
class Heading:
    number: int
    title: str
    began: str | None  # the moment, for a script. The first release did not note it
    date: str


def presenter_of(activity: Activity) -> Presenter[Any]:
    return PRESENTERS[activity.kind]


def heading(stored: StoredActivity[Activity]) -> Heading:
    title = activity_title(stored.number, presenter_of(stored.activity).describe(stored.activity))
    return Heading(stored.number, title, *dated(stored.started_at))
