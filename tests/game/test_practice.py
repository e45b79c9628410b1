from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from app.game import computer, practice
from app.game.bot_match import NET, BotMatch
from app.game.bots import FIRST_BOT
from app.game.computer import RIVALS, Opponent
from app.game.ladder import RUNGS
from app.game.league.letters import Exchange
from app.game.league.site_bots import SiteBot
from app.game.match import Score
from app.game.practice import Practice, Practising
from app.game.rules import Gesture, what_beats
from app.game.strategies.rivals import Rival
from app.store.database.documents import Document
from tests.game.test_bots import bot


@pytest.fixture(scope="module")
def first():
    return Practice.play(Random(1), FIRST_BOT)


def test_practice_is_six_matches_against_each_rival_and_one_against_the_learner(first):
    assert tuple(first.matches) == RUNGS
    assert [len(bot_matches) for bot_matches in first.matches.values()] == [6] * len(RIVALS) + [1]
    for opponent, bot_matches in first.matches.items():
        nets = [bot_match.net for bot_match in bot_matches]
        assert ({bot_match.score.total for bot_match in bot_matches}, nets) == ({200}, sorted(nets))
        assert first.scores[opponent] == round(sum(nets) / len(nets))


def test_the_luck_of_the_opening_is_evened_out(first):
    def opening(bot_match):
        return NET[bot_match.throws[0], bot_match.opponent_throws[0]]

    for rival in ("cycler", "copycat", "counter", "sticker", "looper"):
        assert Counter(map(opening, first.matches[rival])) == {1: 2, 0: 2, -1: 2}
    ways = {
        (opening(bot_match), NET[tuple(bot_match.opponent_throws[:2])])
        for bot_match in first.matches["cycler"]
    }
    assert len(ways) == 6
    favourites = [
        Counter(bot_match.opponent_throws).most_common(1)[0][0] for bot_match in first.matches["favourite"]
    ]
    assert sorted(favourites) == list("PPRRSS")


@pytest.mark.parametrize(
    "rules", ["beat-mine", "lost:beat-theirs copy-mine", "tied:beat-mine lose-to-theirs"]
)
def test_running_it_again_changes_no_score_against_a_rival_that_draws_no_lots(rules):
    one, other = (Practice.play(Random(seed), bot(rules)).scores for seed in (1, 2))
    for rival in ("cycler", "copycat", "counter", "sticker", "looper"):
        assert one[rival] == other[rival]


def test_a_rival_is_beaten_at_60_and_the_learner_does_not_count():
    def won(rounds):
        return (BotMatch("P" * rounds, "R" * rounds),)

    bot_matches = {Opponent.COPYCAT: won(60), Opponent.LOOPER: won(59), Opponent.LEARNER: won(200)}
    assert Practice(bot_matches).beaten == [Opponent.COPYCAT]


def test_random_play_beats_nobody():
    played = Practice.play(Random(1), bot("random"))
    assert (played.beaten, max(map(abs, played.scores.values())) < 30) == ([], True)


def test_the_first_bot_beats_some_rivals_and_leaves_something_to_improve(first):
    assert 0 < len(first.beaten) < len(RIVALS)
    assert min(first.scores.values()) < -30


def test_practice_says_how_each_rule_did_and_which_never_fired():
    played = Practice.play(Random(1), bot("every-2:beat-mine every-2:rock beat-mine"))
    assert played.unused_rules() == [2]
    scores = played.score_by_rule(played.matches[Opponent.COPYCAT][0])
    assert (scores[1], scores[2], scores[None].total) == (Score(wins=100), Score(), 100)


def test_a_practice_that_began_before_a_rival_was_added_still_ends(monkeypatch):
    rng = Random(1)
    with monkeypatch.context() as before:
        before.setattr(practice, "RIVALS", {each: RIVALS[each] for each in RIVALS if each != "looper"})
        under_way = Practising.start(rng)
    while not under_way.is_over:
        under_way = under_way.play("R" * len(under_way.opponents), rng)
    assert [*under_way.result().scores] == [rung for rung in RUNGS if rung != "looper"]


@dataclass
class Elephant(Rival):
    """Beats whatever it met first."""

    met: list[Gesture] = field(default_factory=list)

    def observe(self, player, computer):
        self.met.append(player)

    def habit(self):
        return what_beats(self.met[0]) if self.met else None


def test_a_rival_keeps_a_memory_of_its_own_in_each_match_even_when_stored(monkeypatch):
    monkeypatch.setitem(computer.RIVALS, Opponent.COPYCAT, Elephant)
    site_bot, stored = SiteBot.of_house(Opponent.COPYCAT, 3, Random(1)), Document(SiteBot)
    for theirs in ("RPS", "SSS", "PPP"):
        site_bot = stored.loads(stored.dumps(site_bot.after(Exchange("RRR", theirs))))
    assert site_bot.throws(Random(1)) == "PSR"
