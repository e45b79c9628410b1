# A dataclass with fields, whose method is choose.
from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar


@dataclass
class Match:
    rounds: ClassVar[int] = 0
    seen: Counter[str] = field(default_factory=Counter)

    def play(self, mine: str, theirs: str) -> str:
        Match.rounds += 1
        self.seen.update(theirs[-1:])
        commonest = max(range(3), key=lambda at: self.seen["RPS"[at]])
        return "RPS"[(commonest + 1 + Match.rounds // 7) % 3]


choose = Match().play
