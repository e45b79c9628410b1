"""Flask, without some work that it would repeat for every request."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flask import Flask, has_request_context, request

from app.web.templating import SiteEnvironment

REMEMBERED_URLS = 1024


class Application(Flask):
    jinja_environment = SiteEnvironment  # type: ignore[assignment]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        build = super().url_for
        self._url_once = lru_cache(REMEMBERED_URLS)(
            lambda _root, endpoint, **values: build(endpoint, **values)
        )

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func  # nothing here is async, and Flask would inspect a dozen functions a request

    def url_for(self, /, endpoint: str, **values: Any) -> str:
        """Most addresses are a route and at most a code, and are asked for again and again."""
        if values.keys() <= {"code"} and not endpoint.startswith(".") and has_request_context():
            return self._url_once(request.script_root, endpoint, **values)
        return super().url_for(endpoint, **values)
