"""Requests that go through the server's front, with no socket."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from werkzeug.test import TestResponse

from app.server.front import Front


def run(scene):
    """On a thread of its own, since Playwright leaves an event loop running on the tests' thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, scene).result()


def front_of(app):
    return Front(app, app.config["SETTINGS"])


async def ask(front, url, player=None, hangs_up_after=20, method="GET", body=b"", headers=()):
    """The answer, or None if the client hung up first."""
    address, sent = urlsplit(url), []
    cookie = player and player.client.get_cookie("rps_session")
    own = {"host": "localhost", "content-type": "application/x-www-form-urlencoded"} | dict(headers)
    own |= {"cookie": f"rps_session={cookie.value}"} if cookie else {}
    scope = {
        "type": "http",
        "http_version": "1.1",
        "method": method,
        "path": address.path.replace("%00", "\0"),
        "query_string": address.query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in own.items()],
    }
    arriving = [{"type": "http.request", "body": body, "more_body": False}]

    async def receive():
        return (
            arriving.pop() if arriving else await asyncio.sleep(hangs_up_after, {"type": "http.disconnect"})
        )

    async def send(message):
        sent.append(message)

    await front(scope, receive, send)
    if not sent:
        return None
    answered = [(name.decode(), value.decode("latin-1")) for name, value in sent[0]["headers"]]
    return TestResponse([message["body"] for message in sent[1:]], sent[0]["status"], answered, request=None)


def held(player, url, **options):
    return run(ask(front_of(player.client.application), url, player, **options))
