"""The programs that an operator may put in front of the site or its database."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import make_url

from harness.servers import ROOT, accepts, free_port, wait_until


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def shipped(name: str, folder: Path, site_port: int) -> str:
    """One of the files in deploy/, with only its port and paths changed."""
    text = (ROOT / "deploy" / name).read_text()
    return text.replace(":8000", f":{site_port}").replace("/var/log/nginx", str(folder))


def shipped_with_tls(folder: Path, port: int, site_port: int) -> str:
    """deploy/nginx.conf on loopback, with the certificate that is in the folder."""
    text = shipped("nginx.conf", folder, site_port).replace("listen 443", f"listen 127.0.0.1:{port}")
    return text.replace("/etc/ssl/school.example", str(folder))


def hosts_front(port: int, site_port: int, name: str) -> str:
    """An nginx site that passes requests on as a hosting service does, once it has taken the TLS off."""
    return f"""server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass http://127.0.0.1:{site_port};
            proxy_http_version 1.1;
            proxy_set_header Host {name};
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_set_header X-Forwarded-Proto https;
        }}
    }}"""


@contextmanager
def nginx(folder: Path, port: int, sites: str) -> Iterator[None]:
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {sites} }}")
    with _running("nginx", ["-p", str(folder), "-c", "nginx.conf", "-e", "stderr"], port):
        yield


@contextmanager
def pgbouncer(database_url: str) -> Iterator[str]:
    """In transaction mode, going round a few connections. Gives the URL to use in the database's place."""
    url, port = make_url(database_url), free_port()
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config:
        config.write(
            f"[databases]\n* = host={url.host} port={url.port} user={url.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        config.flush()
        # PgBouncer refuses to run as root.
        user = ["--user", "nobody"] if os.geteuid() == 0 else []
        with _running("pgbouncer", ["--quiet", *user, config.name], port):
            yield str(url.set(port=port))


@contextmanager
def _running(program: str, arguments: Sequence[str], port: int) -> Iterator[None]:
    with subprocess.Popen([find_program(program) or program, *arguments]) as process:
        try:
            wait_until(lambda: accepts(port), program)
            yield
        finally:
            process.kill()
