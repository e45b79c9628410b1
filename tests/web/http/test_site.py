import gzip
import shutil

import pytest

from app.web.http import assets
from tests.databases import on_both_databases
from tests.player import Page, Player


def link_of(client, path="/duels", **where):
    token = Page(client.get(path, **where)).fields("duels")
    duel = client.post(path, data=token, **where).location
    page = Page(client.get(duel, **where))
    return page.soup.select_one("#link")["value"], page


def test_static_files_are_compressed_and_cached_for_good(player):
    links = player.page.soup.select("link[href]:not([rel=manifest]), script[src], img[src]")
    for url in {link.get("href") or link["src"] for link in links}:
        with player.client.get(url, headers={"Accept-Encoding": "gzip"}) as response:
            assert "immutable" in response.headers["Cache-Control"]
            assert "Set-Cookie" not in response.headers
            if url.endswith((".css", ".js", ".svg")):
                assert len(gzip.decompress(response.data)) > len(response.data)


def test_scripts_and_styles_are_sent_without_comments_but_with_their_line_numbers(player):
    for name in ("style.css", "forms.js"):
        link = player.page.soup.select_one(f"[href$='{name}'], [src$='{name}']")
        sent = player.client.get(link.get("href") or link["src"], buffered=True).text.split("\n")
        written = (assets.SOURCE / name).read_text().split("\n")
        assert all(line in ("", source) for line, source in zip(sent, written, strict=True))
        assert not any(line.lstrip().startswith(("//", "/*")) for line in sent)


def test_the_site_has_a_name_and_icons_for_a_home_screen_and_keeps_the_browsers_cookie(app, player):
    answer = app.test_client().get(player.page.soup.select_one("[rel=manifest]")["href"])
    assert "Set-Cookie" not in answer.headers
    assert "manifest-src 'self'" in player.page.response.headers["Content-Security-Policy"]
    assert "Rock Paper Scissors" in answer.json["name"]
    assert (answer.json["start_url"], answer.json["display"]) == ("/", "minimal-ui")
    for icon in answer.json["icons"]:
        assert player.client.get(icon["src"], buffered=True).mimetype.startswith("image/")


def test_a_link_previews_with_a_png(player):
    picture = player.page.soup.find("meta", property="og:image")["content"]
    with player.client.get(picture) as response:
        assert picture.startswith("http://localhost/")
        assert response.data.startswith(b"\x89PNG")


def test_a_preview_gives_the_pages_own_address_without_its_query(make_app):
    page = Player(make_app(BASE_URL="https://school.example/rps")).get("/stats?key=private")
    assert page.soup.find("meta", property="og:url")["content"] == "https://school.example/rps/stats"


@on_both_databases
def test_the_health_check_and_polls_skip_the_session(app):
    for path in ("/healthz", "/live/d/X/0", "/live/r/x/all/0/0"):
        response = app.test_client().get(path)
        assert (response.status_code, response.headers.get("Set-Cookie")) == (200, None)


@pytest.mark.parametrize(
    ("trusted", "origin"), [("0", "http://localhost/"), ("1", "https://school.example/")]
)
def test_forwarded_headers_count_only_from_trusted_proxies(make_app, trusted, origin):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "school.example"}
    response = make_app(TRUSTED_PROXIES=trusted).test_client().get("/", headers=headers)
    assert Page(response).soup.find("meta", property="og:image")["content"].startswith(origin)
    assert ("Secure" in response.headers["Set-Cookie"]) == (trusted == "1")


@pytest.mark.parametrize("arriving_as", ["/rps/stats", "/stats"])
def test_a_sub_path_works_whether_or_not_the_proxy_strips_it(make_app, arriving_as):
    response = make_app(BASE_URL="https://school.example/rps/").test_client().get(arriving_as)
    links = Page(response).soup.select("[href], [src]")
    assert all((link.get("href") or link["src"]).startswith("/rps/") for link in links)
    assert {"Secure", "Path=/rps"} <= set(response.headers["Set-Cookie"].split("; "))


def test_sharing_sends_localhost_to_the_shared_address(make_app):
    shared = "http://192.0.2.7:8000"
    client = make_app(SHARING=True, BASE_URL=shared).test_client()
    response = client.get("/join?code=abc")
    assert (response.location, response.headers.get("Set-Cookie")) == (f"{shared}/join?code=abc", None)
    assert client.get("/").headers.get("Set-Cookie") is None
    assert client.get("/healthz").status_code == 200
    assert link_of(client, base_url=shared)[0].startswith(f"{shared}/d/")


def test_a_proxy_that_calls_the_site_localhost_is_not_redirected(make_app):
    assert Player(make_app(BASE_URL="http://school.example")).get("/").status == 200


@pytest.fixture
def static(tmp_path, monkeypatch):
    folder = shutil.copytree(assets.SOURCE, tmp_path / "source")
    monkeypatch.setattr(assets, "SOURCE", folder)
    return folder


def fetch(app, name):
    with app.test_client().get(app.config["STATIC_PATH"] + name) as response:
        return response.text, response.headers["Cache-Control"]


def test_static_files_may_be_in_folders(make_app, static):
    (static / "extra").mkdir()
    for text in ("one", "two"):
        (static / "extra" / "more.css").write_text(text)
        assert fetch(make_app(), "extra/more.css")[0] == text


def test_while_debugging_an_edit_shows_at_once(make_app, static, monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    app = make_app()
    for text in ("one", "another"):
        (static / "style.css").write_text(text)
        assert fetch(app, "style.css") == (text, "max-age=0, public")


def test_a_token_that_was_accepted_is_still_no_good_to_anyone_else(app, player):
    other = Player(app).arrive()
    assert player.post("/new").status == other.post("/new").status == 200
    for token in (player.token, other.token[:-2], ""):
        assert other.client.post("/new", data={"csrf_token": token}).status_code == 400
