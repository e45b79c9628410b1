# Your rock-paper-scissors bot. Change choose(), then run:  python bot.py
import http.client
import random
import re
import time
import traceback
import urllib.parse


def choose(mine, theirs):
    # This is called once a round for each of your matches. Return "R", "P" or "S" (or "rock" and so on).
    # mine and theirs are both sides' throws so far in that match, oldest first, such as "RRPS".
    # In the first round both are "". Matches take turns, so go by these two and not by global variables.
    # If this crashes, you lose that round. Keep it quick: all your matches share one second a round.
    if theirs == "":
        return random.choice("RPS")
    beats = {"R": "P", "P": "S", "S": "R"}
    return beats[theirs[-1]]  # what beats their last throw


# The rest talks to the site. The address is your secret: whoever has it can play as you.
ADDRESS = "YOUR ADDRESS"
HEADERS = {"User-Agent": "rps-bot-python/1", "Content-Type": "application/x-www-form-urlencoded"}
site = urllib.parse.urlsplit(ADDRESS)
Connection = http.client.HTTPSConnection if site.scheme == "https" else http.client.HTTPConnection
connection = Connection(site.netloc, timeout=5)
reported = set()


def throw(mine, theirs):
    try:
        choice = choose(mine, theirs)
        if str(choice).strip().lower() in ("r", "p", "s", "rock", "paper", "scissors"):
            return str(choice).strip()[0]
        place, problem = "choose()", f"it returned {choice!a}, which is not R, P or S"
    except (Exception, SystemExit) as error:
        steps = traceback.extract_tb(error.__traceback__)
        line = [step.lineno for step in steps if step.filename == steps[0].filename][-1]
        place, problem = f"line {line}", ascii(error)
    if place not in reported:
        reported.add(place)
        print(f"Problem in {place}: {problem}. You lose every round in which that happens.", flush=True)
    return "?"


def ask(form):
    warned = False
    while True:
        try:
            connection.request("POST", site.path, form, HEADERS)
            answer = connection.getresponse().read().decode("ascii", "replace")
            if re.search(r"^(turn \S+|wait \S+|bye)\n\Z", answer, re.MULTILINE):
                return (["say Connected again."] if warned else []) + answer.splitlines()
            raise OSError("it is busy, or something else answered")
        except (OSError, http.client.HTTPException) as error:
            connection.close()
            if not warned:
                print(f"Cannot reach {site.netloc}: {error}. Trying again every second.", flush=True)
            warned = True
            time.sleep(1)


matches, form = [], ""
while form is not None:
    for line in ask(form):
        word, _, rest = line.partition(" ")
        if word == "say":
            print(rest, flush=True)
        elif word == "start":
            matches = [("", "")] * int(rest)
        elif word == "round":
            matches = [(mine + a, theirs + b) for (mine, theirs), a, b in zip(matches, *rest.split())]
        elif word == "sleep":
            time.sleep(int(rest) / 1000)
        elif word == "turn":
            form = f"turn={rest}&throws=" + "".join(throw(*match) for match in matches)
        elif word == "wait":
            form = f"turn={rest}"
        elif word == "bye":
            form = None
