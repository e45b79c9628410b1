from app.game.bot_match import LETTERS, BotMatch


def play_bot_match(rng, own, opponent, rounds):
    """Two strategies in a plain loop."""
    throws, opponent_throws = "", ""
    for _ in range(rounds):
        mine, theirs = own.choose(rng), opponent.choose(rng)
        own.observe(theirs, mine)
        opponent.observe(mine, theirs)
        throws, opponent_throws = throws + LETTERS[mine], opponent_throws + LETTERS[theirs]
    return BotMatch(throws, opponent_throws)
