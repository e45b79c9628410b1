"""The `rps` command."""

import io
import os
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from ctypes import c_bool
from functools import partial
from pathlib import Path

import click
import ifaddr
import segno

from app import __version__, create_app, server
from app.config import Settings, read_settings
from app.errors import StartupError
from app.folder.command import league
from app.server.online import serve_with_tunnel
from app.server.sharing import kept_awake, local_addresses
from app.store.database import backup as snapshots
from app.store.database.engine import prepare_data_dir

# Two of the 256 numbered colours, which a terminal's theme leaves alone.
BLACK, WHITE = 16, 231
# How many connections may wait: as many as on gunicorn's own socket. A hall's phones all connect at once.
WAITING_CONNECTIONS = 2048


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rps")
def main() -> None:
    """Rock, paper, scissors on the web.

    Settings come from the environment, and all are optional: PORT, WEB_CONCURRENCY, DATA_DIR, DATABASE_URL,
    DATABASE_POOL_SIZE, SECRET_KEY, BASE_URL, TRUSTED_PROXIES, RATELIMIT_ENABLED and TZ.
    """


@main.command()
@click.option("--share", is_flag=True, help="Let others on this network in, and show them a QR code.")
@click.option("--online", is_flag=True, help="Let anyone in by a public link. It needs cloudflared.")
def serve(share: bool, online: bool) -> None:
    """Run the site until Ctrl+C."""
    if share and online:
        raise StartupError("Choose --share or --online: an online link works on this network too.")
    settings = read_settings(os.environ)
    if online:
        listener = _listen("127.0.0.1", settings.port)
        with kept_awake():
            serve_with_tunnel(_serve_online, listener, partial(_announce_link, settings.port))
    addresses = _shared_addresses(settings) if share else [f"http://127.0.0.1:{settings.port}"]
    listener = _listen("0.0.0.0" if share else "127.0.0.1", settings.port)
    app = create_app({"SHARING": True, "BASE_URL": addresses[0]} if share else None)
    if share:
        _show_qr_code(addresses[0])
    click.echo(f"Play at {settings.base_url or addresses[0]} (Ctrl+C stops the server)")
    if share:
        click.echo(
            f"On this computer, open http://localhost:{settings.port} to keep your rooms on any network"
        )
    if others := addresses[1:]:
        click.echo(f"If classmates cannot open that, set BASE_URL to another of: {', '.join(others)}")
    with kept_awake() if share else nullcontext():
        server.serve(app, listener, settings)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Save a snapshot of the database to FILE, even while the site runs."""
    with _one_line_errors():
        snapshots.back_up(_sqlite_file(), file)
    click.echo(f"Saved {file}")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Set an existing database aside, instead of refusing.")
def restore(file: Path, force: bool) -> None:
    """Bring back the snapshot in FILE. Stop the site first."""
    database = _sqlite_file()
    prepare_data_dir(database.parent)
    with _one_line_errors():
        aside = snapshots.restore(file, database, replace=force)
    click.echo(f"Restored {file}" + (f"; the previous database is now {aside}" if aside else ""))


main.add_command(league)


def _serve_online(listener: socket.socket, address: str, is_up: c_bool) -> None:
    app = create_app({"SHARING": True, "TUNNEL": True, "BASE_URL": address, "SHARED_ADDRESS_WORKS": is_up})
    server.serve(app, listener, app.config["SETTINGS"])


def _announce_link(port: int, address: str) -> None:
    _show_qr_code(address)
    click.echo(f"Play at {address} (Ctrl+C stops the server)")
    click.echo("Anyone with the link can open it. It ends with this command, and is a new one next time.")
    click.echo("It suits a class of up to about 60, not a hall, and nobody promises that it stays up.")
    click.echo(f"On this computer, always start at http://localhost:{port} to keep your rooms")


def _show_qr_code(address: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True)
    for line in drawing.getvalue().splitlines():
        # The blocks stand for the light squares, so the terminal's own colours will not do.
        click.secho(line, fg=WHITE, bg=BLACK, color=True)


def _shared_addresses(settings: Settings) -> list[str]:
    if settings.base_url:
        return [settings.base_url]
    addresses = [f"http://{address}:{settings.port}" for address in local_addresses(ifaddr.get_adapters())]
    if not addresses:
        raise StartupError("This computer is on no network: connect to Wi-Fi, or set BASE_URL.")
    return addresses


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=WAITING_CONNECTIONS)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise StartupError(f"Cannot listen on port {port} ({cause}): set PORT to another.") from None


def _sqlite_file() -> Path:
    url = read_settings(os.environ).database_url
    if url.get_backend_name() != "sqlite":
        raise StartupError("DATABASE_URL names PostgreSQL: use pg_dump and pg_restore for that.")
    return Path(str(url.database))


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except (snapshots.BackupError, OSError, sqlite3.Error) as error:
        raise click.ClickException(str(error)) from None
