"""Puts a count into words, such as "after a loss you stepped up (like rock to paper) 7 times in 9"."""

from dataclasses import dataclass

from app.game.learner.clues import COMPUTER, PLAYER, RESULT, STEP, Clue, Cue, Run
from app.game.learner.history import Fact, History, value
from app.game.rules import GESTURES

NOUNS = {
    PLAYER: [f"your {gesture}" for gesture in GESTURES],
    COMPUTER: [f"my {gesture}" for gesture in GESTURES],
    RESULT: ["a tie", "your win", "your loss"],
    STEP: ["a repeat", "a step up", "a step down"],
}
RUNS: dict[tuple[Fact, ...], str] = {
    (PLAYER,): "that run of {} throws of yours",
    (COMPUTER,): "that run of {} throws of mine",
    (PLAYER, COMPUTER): "that run of {} rounds",
}
MOVES = ["matched", "threw what beats", "threw what loses to"]
OLDER_THROWS = {
    (COMPUTER, 1): "my previous throw",
    (COMPUTER, 2): "my throw two rounds earlier",
    (PLAYER, 2): "your throw two rounds earlier",
}


@dataclass(frozen=True)
class Count:
    history: History
    clue: Clue
    depth: int
    window: int
    mine: bool  # a count of the computer's throws, not the player's
    gesture: int
    times: int
    total: int

    def wordings(self) -> list[str]:
        """Ways to say it, from the fullest to the shortest."""
        lead_up = self._lead_up()
        exact, vague = (f"after {lead_up} ", "in that spot ") if lead_up else ("", "")
        return [self._with(exact, full=True), self._with(exact, full=False), self._with(vague, full=False)]

    def _with(self, situation: str, *, full: bool) -> str:
        window = f"in the last {self.window} rounds, " if len(self.history) > self.window else ""
        only = "only " if full and 0 < 3 * self.times < self.total else ""
        times = f"{only}{self.times} time{'' if self.times == 1 else 's'} in {self.total}"
        return f"{window}{situation}{'I' if self.mine else 'you'} {self._deed(full)} {times}"

    def _lead_up(self) -> str:
        if not isinstance(self.clue, Run):
            cues = self.clue.cues
        elif self.depth == 1:
            cues = tuple((side, 1) for side in self.clue.sides)
        else:
            return RUNS[self.clue.sides].format(self.depth)
        nouns = [NOUNS[cue[0]][self._value(cue)] for cue in cues]
        if len({fact for fact, _ in cues}) == 1 and cues[0][0] in (PLAYER, COMPUTER):
            return ", ".join([nouns[0], *(GESTURES[self._value(cue)] for cue in cues[1:])])
        return " and ".join(filter(None, [", ".join(nouns[:-1]), *nouns[-1:]]))

    def _deed(self, full: bool) -> str:
        origin = None if isinstance(self.clue, Run) else self.clue.relative_to
        if origin is None:
            return f"threw {GESTURES[self.gesture]}"
        start = self._value(origin)
        move = (self.gesture - start) % 3
        if origin != (COMPUTER if self.mine else PLAYER, 1):
            return f"{MOVES[move]} {OLDER_THROWS[origin]}"
        if move == 0:
            return f"repeated {'my' if self.mine else 'your'} throw"
        like = f" (like {GESTURES[start]} to {GESTURES[self.gesture]})" if full else ""
        return f"stepped {'up' if move == 1 else 'down'}{like}"

    def _value(self, cue: Cue) -> int:
        fact, ago = cue
        known = value(self.history.facts[fact], ago)
        assert known is not None, "a clue whose cues are unknown counts nothing"
        return known
