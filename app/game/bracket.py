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
    def title(self) -> str:
        named = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}
        return named.get(len(self.pairings), f"Last {2 * len(self.pairings)}")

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
        waiting = rng.sample(players, len(players))
        pairs = 1 << ((len(players) - 1).bit_length() - 1)
        byes = 2 * pairs - len(players)
        places: list[int | None] = [None] * (4 * pairs)
        spread_byes = {pairs + bye * pairs // byes for bye in range(byes)}
        for place in range(pairs, 2 * pairs):
            places[2 * place] = waiting.pop()
            if place in spread_byes:
                places[place] = places[2 * place]
            else:
                places[2 * place + 1] = waiting.pop()
        return cls(tuple(places))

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
        """From the first round to the final."""
        depth = len(self.places).bit_length() - 2
        return [
            Stage([self._pairing(place) for place in range(1 << level, 2 << level)])
            for level in reversed(range(depth))
        ]

    def _pairing(self, place: int) -> Pairing:
        return Pairing((self.places[2 * place], self.places[2 * place + 1]), self.places[place])
