# Its memory is a default argument, as freeCodeCamp teaches.
def choose(mine, theirs, history=[]):  # noqa: B006
    history.append(theirs[-1:])
    print("Round", len(history))
    guess = history[len(history) // 2] or "S"
    return {"R": "paper", "P": "scissors", "S": "rock"}[guess]
