"""What a page shows, read in the same way from the release and from today's code, and never by its words."""

import re

import lxml.html

SINGLE_HOOKS = "score you them outcome verdict seal reveal champion place points rounds".split()
REPEATED_HOOKS = "rival cleared entry net chart counts expected".split()
FORMS = "join again rematch challenges".split()


def shown(page):
    """Whatever is absent is left out, which keeps the recording short."""
    find = lxml.html.document_fromstring(page.response.text).xpath
    posts = {path.rpartition("/")[2] for path in find("//form[@method='post']/@action")}
    parts = {
        "status": page.status,
        "language": find("string(/html/@lang)"),
        **{name: page.hook(name) for name in SINGLE_HOOKS},
        **{name: find(f"//@data-{name}") for name in REPEATED_HOOKS},
        "tallies": {tally.get("data-tally"): tally.text for tally in find("//*[@data-tally]")},
        "may throw": page.offers("throw"),
        "forms": [action for action in FORMS if action in posts],
        "gestures": find("//button[@name='gesture']/@value"),
        "may randomise": bool(find("//button[@name='randomise']")),
        "slide": find("//button[@name='show'][@aria-pressed='true']/@value"),
        # A host's button offers the opposite of a setting, or the next step.
        **{
            f"{name} button": find(f"//button[@name='{name}']/@value")
            for name in ("paused", "step", "locked", "generated_names")
        },
    }
    return {name: part for name, part in parts.items() if part or name == "may throw"}


def thought(page):
    """The counts that the learner gives as its reason, which outlast a rewording."""
    notes = " ".join(note.get_text() for note in page.soup.select(".reveal .note"))
    return sorted(re.findall(r"\d+", notes))
