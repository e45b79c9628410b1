"""A knockout bracket as a heap: place 1 is the champion's, and 2n and 2n + 1 play for place n."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Pairing:
    players: tuple[int | None, int | None]
    winner: int | None

    @property
    def is_bye(self) -> bool:
        return self.winner is not None and None in self.players


@dataclass(frozen=True, slots=True)
class Stage:
    pairings: list[Pairing]

    @property
    def matches(self) -> int:
        return sum(not pairing.is_bye for pairing in self.pairings)

    @property
    def decided(self) -> int:
        return sum(pairing.winner is not None and not pairing.is_bye for pairing in self.pairings)


@dataclass(frozen=True, slots=True)
class Bracket:
    places: tuple[int | None, ...]

    @classmethod
    def draw(cls, players: Sequence[int], rng: Random) -> "Bracket":
        """Shuffle the players into the first round. Whoever is left without an opponent has a bye."""
        pairings = 1
        while 2 * pairings < len(players):
            pairings *= 2
        byes = 2 * pairings - len(players)
        # Spread out evenly, so that neither half of the bracket has the easier start.
        with_bye = {bye * pairings // byes for bye in range(byes)}

        waiting = rng.sample(players, len(players))
        first_round: list[int | None] = []
        second_round: list[int | None] = []
        for pairing in range(pairings):
            player = waiting.pop()
            first_round += [player, None if pairing in with_bye else waiting.pop()]
            second_round.append(player if pairing in with_bye else None)
        later_rounds = [None] * pairings  # with place 0, which is not used
        return cls((*later_rounds, *second_round, *first_round))

    @property
    def champion(self) -> int | None:
        return self.places[1]

    @property
    def entrants(self) -> list[int]:
        return [player for player in self.places[len(self.places) // 2 :] if player is not None]

    @property
    def still_in(self) -> list[int]:
        return [
            player
            for place, player in enumerate(self.places)
            if player is not None and self.places[place // 2] is None
        ]

    def contenders(self, place: int) -> tuple[int, int] | None:
        """Who plays for this place, if it is open and both are known."""
        first, second = self.places[2 * place : 2 * place + 2]
        if self.places[place] is not None or first is None or second is None:
            return None
        return first, second

    def ready(self) -> dict[int, tuple[int, int]]:
        return {place: pair for place in range(1, len(self.places) // 2) if (pair := self.contenders(place))}

    def advance(self, place: int, winner: int) -> "Bracket":
        if winner not in (self.contenders(place) or ()):
            raise ValueError(f"Player {winner} is not playing for place {place}")
        return Bracket((*self.places[:place], winner, *self.places[place + 1 :]))

    def stages(self) -> list[Stage]:
        """The stages, from the first round to the final."""
        stages, pairings = [], len(self.places) // 4
        while pairings:
            stages.append(Stage([self._pairing(place) for place in range(pairings, 2 * pairings)]))
            pairings //= 2
        return stages

    def _pairing(self, place: int) -> Pairing:
        return Pairing((self.places[2 * place], self.places[2 * place + 1]), self.places[place])
