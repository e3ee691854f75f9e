"""A real Dovecot on loopback, with and without TLS."""

import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import make_certificate, wait_for_port
from tests.support import free_port

PASSWORD = "gehéim 7c1e"
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/cert.key
auth_failure_delay = 0
imap_fetch_failure = {fetch_failure}
mail_location = maildir:{folder}/mail/%u
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail/%u
}}
service imap-login {{
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
mail_plugins = virtual
namespace {{
  prefix = Ansicht.
  separator = .
  location = virtual:{folder}/views:INDEX=~/views
  mailbox Alles {{
    special_use = \\All
  }}
}}
namespace {{
  type = public
  prefix = Desk.
  separator = .
  location = maildir:{folder}/mail/%u-desk
}}
namespace inbox {{
  inbox = yes
  separator = .
  mailbox "Gesendete Elemente" {{
    special_use = \\Sent
    auto = create
  }}
  mailbox Unfertig {{
    special_use = \\Drafts
    auto = create
  }}
}}
"""


class Dovecot:
    def __init__(self, folder, fetch_failure):
        self.fetch_failure = fetch_failure
        self.folder, self.port, self.tls_port, nobody = folder, free_port(), free_port(), pwd.getpwnam("nobody")
        (folder / "mail").mkdir()
        os.chown(folder / "mail", nobody.pw_uid, nobody.pw_gid)
        (folder / "views" / "Alles").mkdir(parents=True)
        (folder / "views" / "Alles" / "dovecot-virtual").write_text("*\n  all\n")
        make_certificate(folder, "cert")
        (folder / "dovecot.conf").write_text(CONFIG.format(**vars(self), uid=nobody.pw_uid, gid=nobody.pw_gid))
        (folder / "users").write_text("".join(f"user{n}:{{PLAIN}}{PASSWORD}\n" for n in range(100)), encoding="utf-8")
        self.users = (f"user{n}" for n in range(100))
        # Dovecot reads these files under other accounts, whatever the umask of this process.
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        self.process = subprocess.Popen(
            [shutil.which("dovecot", path="/usr/sbin"), "-F", "-c", folder / "dovecot.conf"]
        )
        wait_for_port(self.process, self.port)


class Mailbox:
    """As its owner's mail program sees it."""

    def __init__(self, server):
        self.server, self.user = server, next(server.users)
        self.url = f"imap://{self.user}@127.0.0.1:{server.port}"
        self.imap = imaplib.IMAP4("127.0.0.1", server.port)
        self.imap.authenticate("PLAIN", lambda _: f"\0{self.user}\0{PASSWORD}".encode())

    def deliver(self, path, folder="INBOX"):
        """Moves a mail from the inbox folder on disk to the server."""
        self.imap.create(f'"{folder}"')
        assert self.imap.append(f'"{folder}"', None, None, path.read_bytes())[0] == "OK"
        path.unlink()

    def files_with(self, text):
        """Return the server's files of the mails that have the text."""
        paths = (self.server.folder / "mail" / self.user).rglob("*,S=*")
        return [path for path in paths if text.encode() in path.read_bytes()]

    def flags(self, folder="INBOX"):
        self.imap.select(f'"{folder}"', readonly=True)
        return b" ".join(self.imap.fetch("1:*", "(FLAGS)")[1])


@contextmanager
def running(fetch_failure="disconnect-immediately"):
    """For a mail that it cannot read, Dovecot hangs up by default. With "no-after" it answers NO."""
    if not (shutil.which("dovecot", path="/usr/sbin") and os.geteuid() == 0) and not os.environ.get("CI"):
        pytest.skip("needs Dovecot (dovecot-imapd), and root to start it")
    with tempfile.TemporaryDirectory() as folder:
        server = Dovecot(Path(folder), fetch_failure)
        try:
            yield server
        finally:
            server.process.terminate()
            server.process.wait()
