# A global table of what followed each pair of their throws.
table = {}
BEATS = {"R": "P", "P": "S", "S": "R"}
print("Markov is ready")


def choose(mine, theirs):
    if len(theirs) >= 3:
        table.setdefault(theirs[-3:-1], []).append(theirs[-1])
    followed = table.get(theirs[-2:], ["R"])
    return BEATS[max("RPS", key=followed.count)]
