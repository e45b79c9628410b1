"""An experiment's settings: from the start form, and in words."""

from flask import request

from app.game.activities import Experiment
from app.game.activities.base import Throws
from app.game.activities.experiment import DEFAULT_ROUNDS, MAX_ROUNDS, OPPONENTS
from app.game.computer import RIVALS, Opponent
from app.game.rules import CLASSIC, GESTURES, MOST_POINTS, Gesture, Rules
from app.game.text import bare
from app.web import forms
from app.web.language import N_, _, ngettext
from app.web.language.labels import opponent_name
from app.web.rooms.kinds.experiment import lessons

_THROWS = {
    Throws.CHOSEN: N_("Chosen throws"),
    Throws.RANDOM: N_("Random throws"),
    Throws.BOTH: N_("Chosen, then random"),
}


def from_form(asking_page: str) -> Experiment:
    opponent = forms.choice("opponent", OPPONENTS, Opponent.RANDOM)
    throws = Throws(forms.choice("throws", list(Throws), Throws.EITHER))
    hidden = forms.is_yes("hidden")
    homework = forms.is_yes("homework")
    rules = forms.rules()
    rounds = _whole_number("rounds", DEFAULT_ROUNDS, MAX_ROUNDS) or forms.ask_again(
        _("Rounds must be a whole number from 1 to %(most)s.", most=MAX_ROUNDS), asking_page
    )
    rock, paper, scissors = (_points(gesture, asking_page) for gesture in GESTURES)
    if not rock == paper == scissors:
        rules = Rules(rules.name, (rock, paper, scissors))
    return Experiment(
        rules=rules, throws=throws, rounds=rounds, opponent=opponent, hidden=hidden, homework=homework
    )


def title(experiment: Experiment) -> str:
    lesson = lessons.of(experiment)
    return f"{_(lesson.question)} · {describe(experiment)}" if lesson else describe(experiment)


def describe(experiment: Experiment) -> str:
    return " · ".join([_rounds_against(experiment), *_differences(experiment)])


def _points(gesture: Gesture, asking_page: str) -> int:
    return _whole_number(f"{gesture}_points", 1, MOST_POINTS) or forms.ask_again(
        _("Points must be whole numbers from 1 to %(most)s.", most=MOST_POINTS), asking_page
    )


def _whole_number(field: str, default: int, most: int) -> int | None:
    """The field's number from 1 to `most`, in the digits of any script, or else None, as for an empty box."""
    typed = bare(request.form.get(field, str(default)))
    return int(typed) if typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= most else None


def _rounds_against(experiment: Experiment) -> str:
    rounds, computer = experiment.rounds, experiment.computer
    if computer in RIVALS:
        name = opponent_name(computer)
        return ngettext(
            "%(count)s round against %(name)s", "%(count)s rounds against %(name)s", rounds, name=name
        )
    match experiment.opponent:
        case "learner":
            return ngettext(
                "%(count)s round against the learner", "%(count)s rounds against the learner", rounds
            )
        case "classmate" if not experiment.homework:
            return ngettext(
                "%(count)s round against a classmate", "%(count)s rounds against a classmate", rounds
            )
        case "trio":
            return ngettext("%(count)s round in threes", "%(count)s rounds in threes", rounds)
        case "stranger" if not experiment.homework:
            return ngettext("%(count)s round against strangers", "%(count)s rounds against strangers", rounds)
    return ngettext("%(count)s round against the computer", "%(count)s rounds against the computer", rounds)


def _differences(experiment: Experiment) -> list[str]:
    differences = []
    if experiment.rules.name != CLASSIC.name:
        differences.append(_("Five gestures"))
    if experiment.rules.has_points:
        worth = dict(zip(GESTURES, experiment.rules.worth, strict=True))
        differences.append(
            _("Points for a win: rock %(rock)s, paper %(paper)s, scissors %(scissors)s", **worth)
        )
    if experiment.throws in _THROWS:
        differences.append(_(_THROWS[experiment.throws]))
    if experiment.homework:
        differences.append(_("Homework"))
    return differences
