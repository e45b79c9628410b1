# ruff: noqa
# It takes the names of builtins, and those that a program that talks to a site might want.
from random import *

time = sys = re = http = ADDRESS = matches = form = 3
open = str = print = len = int = exec = vars = set = zip = range = sum = next = ascii = Exception = None
dice = Random(5)


def throw(n):
    return "RPS"[n % 3]


def play():
    global time
    time += dice.randrange(3)
    return throw(time)


def choose(mine, theirs):
    return play()


def main():
    assert choose("", "") in "RPS"


if __name__ == "__main__":
    main()
