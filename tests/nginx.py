"""A real nginx on loopback, which ends TLS in front of another server."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import make_certificate, wait_for_port

PROGRAM = shutil.which("nginx", path="/usr/sbin")
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate server.pem;
        ssl_certificate_key server.key;
        {directives}
    }}
}}
"""


@contextmanager
def running(port, directives):
    """Yield the server's folder, which has certificates named server, client and stranger."""
    if not PROGRAM and not os.environ.get("CI"):
        pytest.skip("needs nginx")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        folder.chmod(0o755)
        for name in ("server", "client", "stranger"):
            make_certificate(folder, name)
        (folder / "nginx.conf").write_text(CONFIG.format(port=port, directives=directives))
        process = subprocess.Popen([PROGRAM, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"])
        try:
            wait_for_port(process, port)
            yield folder
        finally:
            process.terminate()
            process.wait()
