"""Someone using the site through its forms. Every page that they see is checked for the basics."""

import csv
import io
from collections import Counter
from dataclasses import replace
from functools import cached_property

import lxml.html
from bs4 import BeautifulSoup

from app.game import Gesture
from tests import pseudo_language


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.path = response.request.path
        self._html = pseudo_language.without_markers(response.text)
        self._tree = lxml.html.document_fromstring(self._html)
        self._check_basics()
        self._check_marked_for_translation()

    @cached_property
    def soup(self):
        """Slow to build, and most pages are only passed through."""
        return BeautifulSoup(self._html, "html.parser")

    @cached_property
    def text(self):
        return " ".join(self.soup.main.get_text().split())

    @property
    def token(self):
        return self._tree.xpath("string(//input[@name='csrf_token']/@value[. != ''])", smart_strings=False)

    def hook(self, name):
        found = self._tree.xpath(f"//@data-{name}", smart_strings=False)
        assert len(found) <= 1, f"data-{name} stands on {len(found)} elements"
        return found[0] if found else None

    @property
    def round(self):
        return self.hook("you"), self.hook("them"), self.hook("outcome")

    @property
    def alert(self):
        found = self.soup.select_one("[role=alert]")
        return found and found.get_text()

    @property
    def tallies(self):
        return {tally["data-tally"]: int(tally.text) for tally in self.soup.select("[data-tally]")}

    def form(self, action):
        forms = self._tree.iter("form")
        return next(
            (form for form in forms if form.get("action", "").partition("?")[0].endswith(f"/{action}")), None
        )

    def offers(self, action):
        return self.form(action) is not None

    def fields(self, action):
        assert self.offers(action), f"no form for {action} in: {self.text}"
        hidden = self.form(action).xpath(".//input[@type='hidden']")
        return {field.attrib["name"]: field.attrib["value"] for field in hidden}

    def chart(self, heading, index=0):
        """The counts in a card's chart of three bars."""
        table = self.soup.find("h2", string=heading).find_all_next("table", class_="shares")[index]
        return [int(row.select("td")[-1].text) for row in table.select("tr")]

    def _check_marked_for_translation(self):
        if pseudo_language.OPEN in self.response.text:  # as on every page of an app from `make_app`
            unmarked = pseudo_language.unmarked(self.response.text)
            assert not unmarked, f"not marked for translation: {unmarked}"

    def _check_basics(self):
        find = self._tree.xpath
        assert find("//main")
        assert len(find("//h1")) == 1
        assert find("string(//title)").strip()
        ids = Counter(find("//@id"))
        assert max(ids.values()) == 1, ids.most_common(1)
        for field in find("//input[not(@type='hidden')]"):
            assert field.xpath("ancestor::label or @id = //label/@for or @aria-label != ''"), field.attrib
        assert not find("//form[@method='post'][not(.//*[@name='csrf_token'])]")
        assert not find("//main//form[@method='post'][not(.//*[@name='once' or @name='turn'])]")
        assert not find("//@style | //style | //script[not(@src)]")
        assert self.response.headers["Cache-Control"] == "no-store"
        assert self.response.headers["Content-Security-Policy"].startswith("default-src 'none'")


class Player:
    def __init__(self, app):
        self.client = app.test_client()
        self.page = None
        self.token = None

    def arrive(self, path="/"):
        self.get(path)
        return self

    def get(self, path=None):
        return self._see(self.client.get(path or self.page.path, follow_redirects=True))

    def post(self, path, **fields):
        """Send any fields at all, with a good CSRF token."""
        response = self.client.post(path, data={"csrf_token": self.token, **fields}, follow_redirects=True)
        assert response.status_code >= 400 or response.history[0].status_code == 303
        return self._see(response)

    def submit(self, action, **fields):
        """Fill in a form on the current page."""
        hidden = self.page.fields(action)
        return self.post(self.page.form(action).get("action"), **hidden | fields)

    def throw(self, entry, against=None):
        if against:
            with self.client.session_transaction() as session:
                game = session["solo"]
                session["solo"] = replace(game, sealed=replace(game.sealed, gesture=Gesture(against)))
        return self.submit("throw", gesture=entry)

    def start(self, format, opponent="random", **fields):
        return self.post("/new", format=format, opponent=opponent, **fields)

    def poll(self):
        return self.client.get(self.page.hook("live")).status_code

    def tallies(self):
        return Page(self.client.get("/stats")).tallies

    def table(self, path):
        return list(csv.DictReader(io.StringIO(self.client.get(path).data.decode("utf-8-sig"))))

    def _see(self, response):
        self.page = Page(response)
        self.token = self.page.token or self.token
        return self.page
