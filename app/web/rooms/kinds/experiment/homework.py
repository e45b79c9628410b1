"""What a host passes on to students who play in their own time."""

from app.game.activities import Experiment
from app.store.rooms.rooms import Room
from app.web.language import _, ngettext


def instructions(experiment: Experiment, room: Room) -> list[str]:
    """Two lines to paste above the room's link, for as long as students can come and play alone."""
    if experiment.ended or not experiment.at_own_pace:
        return []
    if room.generated_names:
        task = ngettext(
            "Open this link, play %(count)s round, and tell me which nickname you were given.",
            "Open this link, play %(count)s rounds, and tell me which nickname you were given.",
            experiment.rounds,
        )
    else:
        task = ngettext(
            "Open this link, join with a name that I will know, and play %(count)s round.",
            "Open this link, join with a name that I will know, and play %(count)s rounds.",
            experiment.rounds,
        )
    return [
        task,
        _("You can stop, and go on later in the same browser. It tells you when you have finished."),
    ]
