"""What a page shows, read in the same way from the release and from today's code."""

HOOKS = ("score", "you", "them", "outcome", "verdict", "seal", "reveal", "champion")


def phone(page):
    return {name: page.hook(name) for name in HOOKS} | {"may throw": page.offers("throw")}


def wall(page):
    def texts(selector):
        return [element.get_text(strip=True) for element in page.soup.select(selector)]

    return {
        "charts": [page.chart(title) for title in ("Gestures", "Outcomes") if title in texts("h2")],
        "pairings": texts(".grid b"),
        "standings": sorted(texts(".standings tr:has(td)")),
        "bracket": texts(".pairing bdi"),
        "through": texts(".pairing .through bdi"),
        "champion": page.hook("champion"),
    }
