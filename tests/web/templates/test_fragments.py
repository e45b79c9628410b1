"""Parts of pages that are drawn once must never show one player's or one room's things to another."""

import pytest
from flask import render_template_string, session
from jinja2 import UndefinedError

from app.web.language import speaking
from tests.player import Player


@pytest.fixture
def draw(make_app, tmp_path):
    """Draws a page that uses one fragment, whose text is given."""
    app = make_app()
    app.jinja_loader.searchpath.append(tmp_path)
    (tmp_path / "fragments").mkdir()

    def drawn(text, call="fragment('test')", language="en", root="", **context):
        (tmp_path / "fragments" / "test.html").write_text(text)
        with app.test_request_context(base_url=f"http://localhost{root}"), speaking(language):
            session.update(player="1", nickname="Mia")
            return render_template_string(f"{{{{ {call} }}}}", **context)

    return drawn


def test_blanks_are_filled_each_time_and_stay_text(draw):
    greeting = "{{ word }} {{ name }}", "fragment('test', {'name': name}, word=word)"
    assert draw(*greeting, word="Hello", name="Mia") == "Hello Mia"
    assert draw(*greeting, word="Hello", name="<b>\0name\0") == "Hello &lt;b&gt;\0name\0"
    assert draw(*greeting, word="<Bye>", name="Sam") == "&lt;Bye&gt; Sam"


def test_each_language_and_sub_path_has_its_own(draw):
    text = "{{ _('Rock') }} {{ url_for('stats.show') }}"
    assert draw(text, language="de") == "Stein /stats"
    assert draw(text, language="es") == "Piedra /stats"
    assert draw(text, language="es", root="/rps") == "Piedra /rps/stats"


@pytest.mark.parametrize("personal", ["room", "session.nickname", "request.path", "g.player", "kept('name')"])
def test_a_fragment_sees_nothing_that_it_was_not_given(draw, personal):
    with pytest.raises(UndefinedError):
        draw(f"{{{{ {personal} }}}}", room="K7M2CD")


@pytest.mark.parametrize("test", ["name", "name == 'Mia'", "name != 'Mia'", "name|length"])
def test_a_blank_cannot_choose_what_is_drawn(draw, test):
    with pytest.raises(TypeError):
        draw(f"{{% if {test} %}}yes{{% endif %}}", "fragment('test', {'name': 'Mia'})")


@pytest.mark.parametrize("activity", ["experiment", "knockout", "line-up"])
def test_two_players_in_each_of_two_rooms_see_only_their_own(app, activity):
    rooms = {}
    for names in (("Ann", "Bob"), ("Cyd", "Dov")):
        host = Player(app).arrive()
        url = host.post("/rooms").path
        rooms[url] = {name: Player(app).arrive(url) for name in names}
        for name, player in rooms[url].items():
            player.submit("join", name=name)
        host.post(f"{url}/start", activity=activity, opponent="classmate")
    tokens = set()
    for url, other_url in zip(rooms, reversed(rooms), strict=True):
        for name, player in rooms[url].items():
            page = player.get(url)
            assert f"You are {name}." in page.text
            assert not [word for word in (other_url, *rooms[other_url]) if word in page.response.text]
            tokens |= {field["value"] for field in page.soup.select("[name=csrf_token]")}
            assert player.throw("rock").status == 200
    assert len(tokens) == 4
