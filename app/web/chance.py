"""The site's source of randomness: the operating system's, unless a test has seeded another."""

from random import Random
from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

rng = cast(Random, LocalProxy(lambda: current_app.config["RANDOM_SOURCE"]))
