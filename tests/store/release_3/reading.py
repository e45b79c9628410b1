"""What a page shows: all that is read of version 1.1, and the hooks that came with 1.2.

While recording, `tests` is the release's own, which has both of the modules that are imported here.
"""

import lxml.html

from tests.store.release_2 import reading
from tests.web.bots.building import in_the_form

HOOKS = "practice rules clue streak standing bot-url will-play ready played house device-link".split()


def shown(page):
    find = _finder(page)
    can_be_sent = page.offers("bot/challenge") or bool(find("//button[@value='challenge']"))
    parts = {
        **{name: find(f"//@data-{name}") for name in HOOKS},
        "pretend": bool(find("//@data-pretend")),
        # Only a saved bot can be sent. Without one the builder shows an example, which is free to change.
        "bot": can_be_sent and [page.form("bot").fields["name"], in_the_form(page)],
        "may": [action for action in ("begin", "step", "reopen", "forget") if page.offers(action)],
    }
    return reading.shown(page) | {name: part for name, part in parts.items() if part}


def outcomes(page):
    """A letter for each round of a match between bots: `w`, `l` or `t`."""
    return "".join(outcome[0] for outcome in _finder(page)("//*[@id='rounds']//li/@class"))


def _finder(page):
    return lxml.html.document_fromstring(page.response.text).xpath
