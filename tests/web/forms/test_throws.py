from collections import Counter

import pytest
from bs4 import BeautifulSoup
from flask import get_template_attribute
from werkzeug.exceptions import BadRequest

from app.game.rules import CLASSIC, Rules
from app.web import throws
from app.web.language import speaking


def test_a_random_throw_is_drawn_by_the_rules(app):
    with app.test_request_context(method="POST", data={"randomise": "yes"}):
        thrown = [throws.read("/", Rules(worth=(2, 1, 1)), may_randomise=True) for _ in range(2000)]
    shares = {gesture: count / 2000 for gesture, count in Counter(throw.gesture for throw in thrown).items()}
    assert shares == pytest.approx({"rock": 0.25, "paper": 0.5, "scissors": 0.25}, abs=0.04)


@pytest.mark.parametrize(
    ("offer", "offered", "refused"),
    [
        ({"may_randomise": False}, "gesture", {"randomise": "yes"}),
        ({"may_choose": False}, "randomise", {"gesture": "rock"}),
    ],
)
def test_a_kind_of_throw_that_is_not_offered_is_not_taken(app, offer, offered, refused):
    with app.test_request_context(method="POST", data=refused), speaking("en"):
        drawn = get_template_attribute("macros/game.html", "throw_forms")("/", 0, CLASSIC, **offer)
        with pytest.raises(BadRequest):
            throws.read("/", CLASSIC, **offer)
    assert {button["name"] for button in BeautifulSoup(drawn, "html.parser").select("button[name]")} == {
        offered
    }
