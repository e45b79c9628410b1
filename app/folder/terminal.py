"""The standings as the terminal shows them."""

from collections.abc import Iterator

from app.folder.results import Results

# The name comes last, so that a long one, or one in a wide script, moves no column.
_ROW = "{:>5}{:1} {:>7}  {:^16}  {:>8}  {:>6}  {}"


def standings(results: Results) -> Iterator[str]:
    names, too_close = results.field.names, results.too_close
    yield _ROW.format("Place", "", "Score", "95% interval", "Forfeits", "Rivals", "Player")
    for side, place in results.places.items():
        yield _row(results, side, place, side in too_close)
    yield "\nRivals is how many of the rivals it beat in Practice."
    if too_close:
        yield "~ marks a place that is too close to the next one to call."
    if champions := [names[side] for side in results.champions]:
        yield f"{'Champion' if len(champions) == 1 else 'Champions'}: {', '.join(champions)}"
    if troubled := [side for side in sorted(results.places) if results.problem(side)]:
        yield "\nProblems:"
        yield from (f"  {names[side]}. {results.problem(side)}" for side in troubled)


def _row(results: Results, side: int, place: int, is_close: bool) -> str:
    score, margin, beaten = (
        results.repeats.score(side),
        results.repeats.margin(side),
        results.rivals_beaten(side),
    )
    interval = "" if margin is None else f"{round(score - margin):>+6} to {round(score + margin):<+6}"
    note = " (house)" if beaten is None else " (out)" if side in results.out else ""
    figures = (f"{round(score):+}", interval, results.forfeits[side], "" if beaten is None else beaten)
    return _ROW.format(place, "~" if is_close else "", *figures, results.field.names[side] + note)
