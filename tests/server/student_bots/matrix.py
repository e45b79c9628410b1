# A NumPy matrix of transitions that fade, and a seeded generator of its own.
import numpy as np

weights = np.ones((3, 3))
generator = np.random.default_rng(7)


def choose(mine, theirs):
    global weights
    if len(theirs) < 2:
        return generator.choice(list("RPS"))
    before, last = ("RPS".index(letter) for letter in theirs[-2:])
    weights = weights * 0.9
    weights[before, last] += 1
    return np.array(list("PSR"))[weights[last].argmax()]
