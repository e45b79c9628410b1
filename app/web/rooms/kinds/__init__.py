"""The pages of each kind of activity. Their templates are in `templates/rooms/<kind>/`."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from babel.dates import format_date

from app.game.activities import Activity, Experiment, Knockout, LineUp
from app.store.rooms.activities import Held
from app.web.language import language
from app.web.rooms.kinds.base import Views
from app.web.rooms.kinds.experiment.views import ExperimentViews
from app.web.rooms.kinds.knockout import KnockoutViews
from app.web.rooms.kinds.line_up import LineUpViews
from app.web.rooms.names import activity_title

VIEWS: dict[str, Views[Any]] = {
    Experiment.kind: ExperimentViews(),
    Knockout.kind: KnockoutViews(),
    LineUp.kind: LineUpViews(),
}


@dataclass(frozen=True)
class Heading:
    number: int
    title: str
    date: str


def views_of(activity: Activity) -> Views[Any]:
    return VIEWS[activity.kind]


def heading(held: Held[Activity]) -> Heading:
    day = held.started_at and format_date(datetime.fromtimestamp(held.started_at, UTC), locale=language())
    return Heading(
        held.number, activity_title(held.number, views_of(held.activity).describe(held.activity)), day or ""
    )
