"""What the real servers of the tests have in common."""

import socket
import subprocess
import time
from contextlib import suppress


def make_certificate(folder, name):
    """Write a self-signed NAME.pem and its NAME.key."""
    key = f"-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key -out {name}.pem"
    subject = f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"openssl req -x509 {key} {subject}".split(), cwd=folder, check=True, capture_output=True)


def wait_for_port(process, port):
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise AssertionError(f"{process.args[0]} did not start")
