from app.game.bout import LETTERS, Bout


def play_bout(rng, own, opponent, rounds):
    """Two strategies in a plain loop."""
    throws, opponent_throws = "", ""
    for _ in range(rounds):
        mine, theirs = own.choose(rng), opponent.choose(rng)
        own.observe(theirs, mine)
        opponent.observe(mine, theirs)
        throws, opponent_throws = throws + LETTERS[mine], opponent_throws + LETTERS[theirs]
    return Bout(throws, opponent_throws)
