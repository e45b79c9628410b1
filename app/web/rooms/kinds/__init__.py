"""The pages of each kind of activity. Their templates are in `templates/rooms/<kind>/`."""

from dataclasses import dataclass
from typing import Any

from app.game.activities import Activity, Experiment, Knockout, League, LineUp
from app.store.rooms.activities import StoredActivity
from app.store.rooms.visits import Visit
from app.web.rooms.cards import Card
from app.web.rooms.kinds.base import Presenter
from app.web.rooms.kinds.experiment.presenter import ExperimentPresenter
from app.web.rooms.kinds.knockout import KnockoutPresenter
from app.web.rooms.kinds.league.presenter import LeaguePresenter
from app.web.rooms.kinds.line_up import LineUpPresenter
from app.web.rooms.names import activity_title

# In the order of their cards.
PRESENTERS: dict[str, Presenter[Any]] = {
    Knockout.kind: KnockoutPresenter(),
    LineUp.kind: LineUpPresenter(),
    Experiment.kind: ExperimentPresenter(),
    League.kind: LeaguePresenter(),
}


@dataclass(frozen=True)
class Heading:
    number: int
    title: str
    began: int | None  # the first release did not note it


def presenter_of(activity: Activity) -> Presenter[Any]:
    return PRESENTERS[activity.kind]


def cards() -> list[tuple[str, Card]]:
    """Everything that a host can start, each with its kind."""
    return [(kind, card) for kind, presenter in PRESENTERS.items() for card in presenter.cards()]


def step_label(visit: Visit) -> str | None:
    """The words on a host's button for a step, if one is due. Pausing the projector pauses the steps too."""
    room, latest = visit.room, visit.latest
    if not room.hosted or room.paused or latest is None or latest.activity.ended:
        return None
    return presenter_of(latest.activity).step_label(room, latest)


def heading(stored: StoredActivity[Activity]) -> Heading:
    title = activity_title(stored.number, presenter_of(stored.activity).describe(stored.activity))
    return Heading(stored.number, title, stored.started_at)
