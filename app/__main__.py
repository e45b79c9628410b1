"""`python -m app` is `rps` where the package is not installed, as in the container image."""

from app.cli import main

main(prog_name="rps")
