"""`league.html`: the projector's drawings of a league, in one file that needs no other."""

import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.config import RESOURCES
from app.folder.results import Results
from app.web import language
from app.web.rooms.kinds.league.standings import StandingsRow

_STATIC = RESOURCES / "static"
_TYPES = {"svg": "image/svg+xml", "woff2": "font/woff2"}


@dataclass(frozen=True)
class Standings:
    """The results, in the shape that a room's macros draw."""

    results: Results

    @cached_property
    def rows(self) -> list[StandingsRow]:
        field, places = self.results.field, self.results.places
        scores = {side: round(self.results.repeats.score(side)) for side in places}
        # One that is out loses by so much that it would dwarf every other bar.
        largest = max(abs(score) for side, score in scores.items() if side not in self.results.out) or 1
        return [
            StandingsRow(
                side=side,
                entrant=field.league.entrants[side],
                name=language.player_name(field.names[side]),
                place=place,
                net=scores[side],
                bar=max(-1, min(1, scores[side] / largest)),
                out=self.results.out.get(side),
            )
            for side, place in places.items()
        ]

    @property
    def champions(self) -> list[str]:
        champions = self.results.champions
        return [row.name for row in self.rows if row.side in champions]

    def results_of(self, side: int) -> list[tuple[StandingsRow, int | None]]:
        scores = {other: round(score) for other, score in self.results.repeats.against(side).items()}
        return [(row, scores.get(row.side)) for row in self.rows]


def draw(results: Results) -> str:
    templates = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    templates.globals.update(
        _=language.gettext,
        pgettext=language.pgettext,
        number=language.number,
        signed=language.signed,
        without_markup=language.without_markup,
        embedded=_embedded,
        styles=_styles,
    )
    return templates.get_template("folder/league.html").render(results=results, standings=Standings(results))


def _styles(name: str) -> Markup:
    """A stylesheet, with the typeface and the pictures that it names inside it."""
    sheet = (_STATIC / name).read_text(encoding="utf-8")
    return Markup(re.sub(r"url\(([\w.-]+)\)", lambda named: f"url({_embedded(named[1])})", sheet))


def _embedded(name: str) -> str:
    return (
        f"data:{_TYPES[name.rpartition('.')[2]]};base64,{b64encode((_STATIC / name).read_bytes()).decode()}"
    )
