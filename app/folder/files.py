"""The CSV files and the logs."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from app.folder.problems import Report
from app.folder.results import Field, Results
from app.game.league.letters import Exchange, bot_match_in
from app.game.league.scores import Scores
from app.web.downloads import csv_text
from app.web.language.labels import english_name
from app.web.rooms.kinds.league.spreadsheet import MATCH_COLUMNS

LEAGUE_COLUMNS = ("repeat", *MATCH_COLUMNS)
STANDINGS_COLUMNS = "place player kind score low high forfeits rivals_beaten problem".split()


def add_rows(file: Path, rows: Iterable[Iterable[object]]) -> None:
    # Excel reads UTF-8 only after a byte order mark, which this encoding puts at the start of a new file.
    with file.open("a", encoding="utf-8-sig", newline="") as table:
        table.write(csv_text(rows))


def match_rows(
    field: Field, repeat: int, side: int, scores: Scores, rounds: Sequence[Exchange]
) -> Iterator[list[object]]:
    """A side's rows of `league.csv` for one repeat."""
    entrants, opponents = field.league.entrants, scores.opponents[side]
    for other in sorted(opponents):
        match = bot_match_in(rounds, opponents.index(other))
        score = match.score
        yield [
            *(repeat, field.players[side], entrants[side].kind, field.players[other], entrants[other].kind),
            *(score.wins, score.losses, score.ties, match.forfeits, match.throws, match.opponent_throws),
            *(field.names[side], field.names[other]),
        ]


def standings_rows(results: Results) -> Iterator[list[object]]:
    for side, place in results.places.items():
        score, margin = results.repeats.score(side), results.repeats.margin(side)
        interval = (None, None) if margin is None else (round(score - margin, 2), round(score + margin, 2))
        yield [
            *(place, results.field.players[side], results.field.league.entrants[side].kind),
            *(round(score, 2), *interval),
            *(results.forfeits[side], results.rivals_beaten(side), results.problem(side)),
        ]


def write_logs(folder: Path, results: Results) -> None:
    folder.mkdir()
    for entry, grade, report in zip(results.field.entries, results.grades, results.reports, strict=True):
        scores = ", ".join(f"{english_name(rival)} {score:+}" for rival, score in grade.scores.items())
        parts = (str(entry.file), _part(f"Practice: {scores}", grade.report), _part("The league", report))
        (folder / f"{entry.name}.log").write_text("\n\n".join(parts) + "\n", "utf-8", errors="replace")


def _part(heading: str, report: Report) -> str:
    return "\n".join(filter(None, (f"== {heading}", report.forfeit, report.out, report.log.rstrip())))
