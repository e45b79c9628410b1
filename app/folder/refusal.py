import click


class RefusedError(click.ClickException):
    """Why no league can be played. It is one line, with the exit status of a wrong command."""

    exit_code = 2
