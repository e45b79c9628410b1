# Your rock-paper-scissors bot. Change choose(), then run:  python bot.py
import random


def choose(mine, theirs):
    # This is called once a round. Return "R", "P" or "S" (or "rock" and so on).
    # mine and theirs are both sides' throws so far, oldest first, such as "RRPS". At first both are "".
    # Each match has its own copy of your code, so your variables remember that match and no other.
    # If this crashes, you lose that round. Keep it quick: all your matches share one second a round.
    if theirs == "":
        return random.choice("RPS")
    beats = {"R": "P", "P": "S", "S": "R"}
    return beats[theirs[-1]]  # what beats their last throw


# The rest talks to the site. The address is your secret: whoever has it can play as you.
if __name__ == "__main__":  # not when this file is imported, nor in a match's copy of it
    ADDRESS = "YOUR ADDRESS"

    import base64
    import builtins
    import http.client
    import io
    import re
    import sys
    import time
    import types
    from builtins import *  # noqa: F403, UP029 (your code may have reused a name such as str or print)
    from pathlib import Path
    from traceback import extract_tb
    from unittest.mock import patch
    from urllib.parse import unquote, urlsplit
    from urllib.request import getproxies, proxy_bypass

    THIS_FILE, YOUR_PART_ENDS = sys._getframe().f_code, sys._getframe().f_lineno  # as Python has read it
    NEIGHBOURS = [file.stem for file in Path(THIS_FILE.co_filename).parent.glob("*.py")]
    HEADERS = {"User-Agent": "rps-bot-python/2", "Content-Type": "application/x-www-form-urlencoded"}
    NEW_ADDRESS = "Copy the address from your bot's page, and run:  python bot.py ADDRESS"
    # What to do about each fault that trying again does not mend.
    CURES = {
        "CERTIFICATE_VERIFY": "Python does not trust the site's certificate. On a Mac, run "
        '"Install Certificates.command", in Applications > Python. Elsewhere, tell your teacher.',
        r"(answered|failed:) (3|40[137]|511)": "A sign-in or a filter stands in the way, or the site has "
        f"moved. Open the site in a browser, or try another network. {NEW_ADDRESS}",
        r"answered (2|4(?!08|29))": f"That is not a bot's address. {NEW_ADDRESS}",
    }
    SLOW = (
        "Slow: {} takes {:.0f} ms. In a league all your matches share {}, so the limit is {} ms in a class "
        "of 30, and {} ms in the largest league. A program that runs out of time loses the remaining rounds."
    )
    said, outputs = set(), set()

    def say_once(topic, text):
        if topic not in said:
            print(text, flush=True)
        said.add(topic)

    class Match:
        mine = theirs = ""
        copy = None

        def run_own_copy(self):
            for name in NEIGHBOURS:  # files of yours that it imports are copied too
                sys.modules.pop(name, None)
            copy = sys.modules["your_bot"] = types.ModuleType("your_bot")  # dataclasses look for it there
            copy.__file__ = THIS_FILE.co_filename
            outputs.add(sys.stdout)  # if your code replaces it, Python would close the terminal's output
            with patch.object(sys.stdout, "write", len):  # prints outside choose() have been shown once
                exec(THIS_FILE, vars(copy))
            return copy

        def throw(self):
            try:
                self.copy = sys.modules["your_bot"] = self.copy or self.run_own_copy()
                choice = self.copy.choose(self.mine, self.theirs)
                if str(choice).strip().lower() in ("r", "p", "s", "rock", "paper", "scissors"):
                    return str(choice).strip()[0]
                place, problem = "choose()", f"it returned {choice!a}, which is not R, P or S"
            except (Exception, SystemExit) as error:
                steps = [s for s in extract_tb(error.__traceback__) if s.filename == THIS_FILE.co_filename]
                yours = [step.lineno for step in steps if step.lineno < YOUR_PART_ENDS]
                place, problem = f"line {yours[-1]}" if yours else "choose()", ascii(error)
            say_once(place, f"Problem in {place}: {problem}. You lose every round in which that happens.")
            return "?"

    def warn_if_slow(times, playing):
        # times has each round's milliseconds a match. A class of 30 has 36 matches, and the most is 106.
        if times and times[0] > 90:
            say_once(("start", playing), SLOW.format("starting a match", times[0], "10 seconds", 270, 90))
        if len(times) > 2 and (mean := sum(times[1:]) / len(times[1:])) > 9:
            say_once(("choose", playing), SLOW.format("choose()", mean, "one second a round", 27, 9))

    def connect():
        # One connection serves every round. A web proxy relays plain HTTP, and opens a tunnel for HTTPS.
        kind = http.client.HTTPSConnection if site.scheme == "https" else http.client.HTTPConnection
        if not proxy.netloc:
            return kind(site.hostname, site.port or kind.default_port, timeout=5), site.path, {}
        login = base64.b64encode(unquote(f"{proxy.username}:{proxy.password}").encode()).decode()
        headers = {"Proxy-Authorization": f"Basic {login}"} if proxy.username else {}
        connection = kind(proxy.hostname, proxy.port or 80, timeout=5)
        if site.scheme == "http":
            return connection, ADDRESS, headers
        connection.set_tunnel(site.netloc, headers=headers)
        return connection, site.path, {}

    def ask(form):
        last = None
        while True:
            try:
                connection.request("POST", path, form, {**HEADERS, **headers})
                response = connection.getresponse()
                answer = response.read().decode("ascii", "replace")
                if re.search(r"(?m)^(turn \S+|wait \S+|bye)\n\Z", answer):
                    return (["say Connected again."] if last else []) + answer.splitlines()
                why, leads = f"it answered {response.status}", response.getheader("Location")
            except (OSError, http.client.HTTPException) as error:
                why, leads = f"{type(error).__name__}: {error}", None
            connection.close()
            via = f" through the proxy {proxy.hostname}" if proxy.netloc else ""
            text = f"Cannot reach {site.netloc}{via}: {why}" + (f" and leads to {leads!a}." if leads else ".")
            cure = next((f" {cure}" for sign, cure in CURES.items() if re.search(sign, why)), "")
            if cure and not form:  # once the address has worked, any fault may pass
                sys.exit(text + cure)
            if re.search("gaierror|answered 530|failed: 5", why):  # an ended tunnel looks like no network
                cure = " If your network works, the link has probably ended: a teacher's link changes"
                cure += f" at each start. {NEW_ADDRESS}"
            if why != last:
                print(f"{text}{cure}\nTrying again every second.", flush=True)
            last = why
            time.sleep(1)

    def play():
        matches, times, form = [], [], ""
        while form is not None:
            for line in ask(form):
                word, _, rest = line.partition(" ")
                if word == "say":
                    print(rest, flush=True)
                elif word == "start":
                    matches, times = [Match() for _ in range(int(rest))], []
                elif word == "round":
                    for match, mine, theirs in zip(matches, *rest.split()):
                        match.mine, match.theirs = match.mine + mine, match.theirs + theirs
                elif word == "sleep":
                    time.sleep(int(rest) / 1000)
                elif word == "turn":
                    began = time.perf_counter()
                    form = f"turn={rest}&throws=" + "".join(match.throw() for match in matches)
                    times.append((time.perf_counter() - began) * 1000 / len(matches))
                elif word == "wait":
                    form = f"turn={rest}"
                elif word == "bye":
                    form = None
            warn_if_slow(times, playing=word == "turn")  # as soon as it is clear, and again at the end

    # Waiting for someone to type would hold up the whole league.
    sys.stdin = io.StringIO()
    builtins.input = lambda *_: sys.exit("nobody can type during a match, so do without input()")
    ADDRESS = (sys.argv[1] if sys.argv[1:] else ADDRESS).strip().rstrip("/")
    try:
        if not re.fullmatch(r"https?://[^/\s]+[!-~]*/b/\w+", ADDRESS, re.ASCII):
            sys.exit(f"That is not a bot's address. {NEW_ADDRESS}")
        site = urlsplit(ADDRESS)
        setting = "" if proxy_bypass(site.netloc) else getproxies().get(site.scheme, "")
        proxy = urlsplit("//" + setting.split("://")[-1])
        connection, path, headers = connect()
        play()
    except ValueError as error:
        sys.exit(f"The address or the proxy is mistyped: {error}. {NEW_ADDRESS}")
    except KeyboardInterrupt:
        print("\nStopped.")
