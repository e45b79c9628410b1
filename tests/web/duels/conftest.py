import pytest

from tests.player import Player


@pytest.fixture
def creator(app):
    creator = Player(app).arrive("/duels")
    creator.submit("duels", name="Zoë")
    return creator


@pytest.fixture
def link(creator):
    return creator.page.path


@pytest.fixture
def friend(app, link):
    friend = Player(app).arrive(link)
    friend.submit("join", name="<b>李雷</b>")
    return friend
