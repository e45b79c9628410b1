"""How a starter file reaches the site, and what it says when it cannot."""

import signal
from base64 import b64encode

import pytest

from harness.programs import Starter
from tests.server.starters import PATH, Proxy, Site, certify, each_language, needs_all_three, starter_text

pytestmark = [each_language, needs_all_three]

NEW_ADDRESS = "Copy the address from your bot's page"
LOGIN = "Basic " + b64encode(b"ann:p@ss").decode()

# Each language's look-up of names is made to fail, so that no name server is asked.
NO_NAMES = {
    "bot.py": """import socket
def fail(*_): raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
socket.getaddrinfo = fail""",
    "bot.js": 'require("dns").lookup = (name, _, done) => setImmediate(done, Error("getaddrinfo ENOTFOUND"))',
}


@pytest.fixture(scope="module")
def certified(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    return folder, *certify(folder)


@pytest.fixture
def starter_for(tmp_path, name):
    return lambda address, part=None: Starter(tmp_path, name, starter_text(name, address, part))


def test_an_argument_replaces_the_address_and_may_have_spaces_and_a_final_slash(starter_for):
    with Site() as old, Site() as new:
        starter = starter_for(old.address)
        starter.arguments.append(f" {new.address}/ ")
        assert starter.run() == 0
    assert (old.connections, len(new.throws)) == (0, 4)


def test_what_is_no_bots_address_ends_it_with_advice(starter_for):
    with Site() as site:
        starter = starter_for(site.address)
        (program,) = starter.arguments
        pages = [f"http://{site.host}{path}" for path in ("", "/bot", "/other/b/0123")]
        ports = [f"http://127.0.0.1:{port}{PATH}" for port in ("port", 99999)]
        for wrong in ("", "ADDRESS", site.host + PATH, *pages, *ports):
            starter.arguments = [program, wrong]
            assert starter.run() == 1
            (line,) = starter.printed.splitlines()
            assert NEW_ADDRESS in line


def test_a_redirect_a_sign_in_or_another_site_ends_it_with_the_cause(starter_for):
    with Site() as site:
        starter = starter_for(site.address)
        leads = f"leads to 'http://{site.host}/sign-in'"
        for status, cause in {
            302: leads,
            308: leads,
            403: "sign-in",
            511: "sign-in",
            200: "not a bot's",
        }.items():
            site.faults = [status]
            assert starter.run() == 1
            assert cause in starter.printed
            assert "Trying again" not in starter.printed


def test_a_certificate_that_is_not_trusted_ends_it_with_the_cure(starter_for, name, certified):
    with Site(certificates=certified[0]) as site:
        starter = starter_for(site.address)
        assert starter.run() == 1
    cure = {"bot.py": "Install Certificates.command", "bot.js": "NODE_EXTRA_CA_CERTS", "Bot.java": "keytool"}
    assert cure[name] in starter.printed


def test_faults_that_may_pass_are_tried_again_and_so_is_a_sign_in_once_it_has_played(starter_for):
    with Site(faults=[502, 502, 503, 429, None, 302, 0]) as site:
        starter = starter_for(site.address)
        assert starter.run() == 0
    assert len(site.throws) == 4
    assert starter.printed.count("answered 502") == starter.printed.count("sign-in or a filter") == 1
    assert starter.printed.count("Connected again") == 2
    assert "ended" not in starter.printed


def test_a_tunnel_that_has_ended_is_named_and_tried_again(starter_for):
    with Site(faults=[None, 502, 530]) as site:
        starter = starter_for(site.address)
        assert starter.run() == 0
    assert f"link changes at each start. {NEW_ADDRESS}" in starter.printed


def test_a_name_that_does_not_resolve_is_named_and_tried_until_ctrl_c(starter_for, name, tmp_path):
    (tmp_path / "hosts").touch()
    starter = starter_for(f"https://ended.invalid{PATH}", NO_NAMES.get(name))
    # A shell's background job inherits an ignored Ctrl+C, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with starter.running(["-Djdk.net.hosts.file=hosts"] if name == "Bot.java" else []) as process:
            starter.wait_for("Trying again every second.")
            process.send_signal(signal.SIGINT)
            process.wait(10)
    finally:
        signal.signal(signal.SIGINT, before)
    advice, _, after = starter.printed.partition("Trying again every second.")
    assert f"link changes at each start. {NEW_ADDRESS}" in advice
    assert after.strip() in ("", "Stopped.")


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_it_plays_through_a_web_proxy_on_one_connection(starter_for, name, certified, scheme):
    folder, options, trust = certified
    with Site(certificates=folder if scheme == "https" else None) as site, Proxy(site) as proxy:
        starter = starter_for(site.address)
        assert starter.run(options.get(name, ()), **trust, **{f"{scheme}_proxy": proxy.host}) == 0
    assert proxy.asked_for == [site.host if scheme == "https" else site.address]
    assert (len(site.throws), starter.printed) == (4, "The end.\n")


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_gets_its_password_and_a_wrong_one_ends_the_program(starter_for, name, certified, scheme):
    folder, options, trust = certified
    with Site(certificates=folder if scheme == "https" else None) as site, Proxy(site, LOGIN) as proxy:
        starter = starter_for(site.address)
        for login, status in (("ann:p%40ss@", 0), ("ann:guess@", 1), ("", 1)):
            setting = {f"{scheme.upper()}_PROXY": f"http://{login}{proxy.host}/"}
            assert starter.run(options.get(name, ()), **trust, **setting) == status
            assert ("through the proxy" in starter.printed and "sign-in" in starter.printed) == bool(status)
            assert "guess" not in starter.printed


def test_no_proxy_names_the_hosts_that_are_reached_directly(starter_for):
    with Site() as site, Proxy(site) as proxy:
        starter = starter_for(site.address)
        for setting, relayed in (
            ({"no_proxy": "school.example, 127.0.0.1"}, False),
            ({"NO_PROXY": "*"}, False),
            ({"no_proxy": site.host}, False),
            ({"no_proxy": "27.0.0.1"}, True),
        ):
            site.throws.clear()
            assert starter.run(http_proxy=f"http://{proxy.host}", **setting) == 0
            assert bool(proxy.asked_for) == relayed
