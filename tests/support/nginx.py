"""A real nginx with the site of deploy/."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import trustme

DEPLOY = Path(__file__).parents[2] / "deploy"
AROUND_THE_SITE = """daemon off; pid nginx.pid; error_log stderr; events {}
http { access_log off; include site.conf; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t; }"""


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"{name} is not installed")


@contextmanager
def nginx(folder, *upstream_ports):
    """The site as it is shipped, but on loopback. nginx inherits its sockets, so they are ready and cannot be taken."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    with ExitStack() as exits:
        plain, secure = (exits.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2))
        ports = plain.getsockname()[1], secure.getsockname()[1]
        site = (DEPLOY / "nginx.conf").read_text()
        for shipped, here in {
            r"listen \[::\].*": "",
            "server 127.0.0.1:5213;": "".join(f"server 127.0.0.1:{port};" for port in upstream_ports),
            "listen 80": f"listen 127.0.0.1:{ports[0]}",
            "listen 443": f"listen 127.0.0.1:{ports[1]}",
            r"/etc/letsencrypt/\S+pem": str(folder / "site.pem"),
        }.items():
            site = re.sub(shipped, here, site)
        (folder / "site.conf").write_text(site)
        (folder / "nginx.conf").write_text(AROUND_THE_SITE)
        plain.setblocking(False)
        secure.setblocking(False)
        process = subprocess.Popen(
            [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"],
            env={"NGINX": f"{plain.fileno()};{secure.fileno()};"},
            pass_fds=(plain.fileno(), secure.fileno()),
        )
    with process:
        try:
            yield ports
        finally:
            process.terminate()
