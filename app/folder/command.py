"""The `rps league` command."""

import io
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from app.folder import entries, files, interrupts, page, terminal
from app.folder.destination import draft_of
from app.folder.playing import play
from app.folder.refusal import RefusedError
from app.folder.results import Field, Results
from app.game.activities.league import DEFAULT_ROUNDS, FEWEST_ROUNDS, MOST_ROUNDS

DEFAULT_REPEATS, MOST_REPEATS = 5, 100

_PATH = click.Path(path_type=Path)
_ROUNDS = click.IntRange(FEWEST_ROUNDS, MOST_ROUNDS)
_REPEATS = click.IntRange(1, MOST_REPEATS)


@click.command(context_settings={"show_default": True})
@click.argument("paths", metavar="FOLDER", nargs=-1, type=_PATH)
@click.option("--rounds", type=_ROUNDS, default=DEFAULT_ROUNDS, help="Rounds in a match.")
@click.option("--repeats", type=_REPEATS, default=DEFAULT_REPEATS, help="Matches between each two bots.")
@click.option("--seed", type=int, help="Repeat the throws of the house, and of Python bots that use random.")
@click.option("--out", type=_PATH, default="league-results", help="The folder for the results.")
def league(paths: Sequence[Path], rounds: int, repeats: int, seed: int | None, out: Path) -> None:
    """Play and grade the bots in FOLDER. Give two files in its place, and they spar.

    This is no sandbox: the files can do whatever they could if you ran them by hand.
    """
    try:
        with interrupts.handled_by(interrupts.abort):
            field = Field.of(entries.find(paths), rounds)
            with draft_of(out) as draft:
                _name_what_is_left_out(paths[0], out)
                seed = secrets.randbits(64) if seed is None else seed
                results = play(field, repeats, seed, draft / "league.csv")
                _write(results, draft)
    except OSError as error:
        raise RefusedError(str(error)) from None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # on Windows, a pipe cannot take every name
    click.echo("\n".join(terminal.standings(results)))
    click.echo(f"\nThe page, the CSV files and the logs are in {click.format_filename(out)}")


def _name_what_is_left_out(folder: Path, out: Path) -> None:
    if names := [name for name in entries.subfolders_without_code(folder) if name != out.name]:
        click.echo(f"Left out, with no .py, .js or .java file: {', '.join(names)}", err=True)


def _write(results: Results, folder: Path) -> None:
    files.add_rows(folder / "standings.csv", [files.STANDINGS_COLUMNS, *files.standings_rows(results)])
    files.write_logs(folder / "logs", results)
    (folder / "league.html").write_text(page.draw(results), encoding="utf-8")
