"""The database of a bank that runs in processes of its own: a SQLite file, or one at the suite's PostgreSQL."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings


class SQLite:
    def __init__(self, home):
        self.path, self.env = home / "remy.sqlite3", {}

    def sql(self, query):
        with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
            return database.execute(query).fetchall()

    def lose(self):
        for path in self.path.parent.glob(f"{self.path.name}*"):
            path.unlink()

    def take_from(self, other):
        self.lose()
        with closing(sqlite3.connect(other.path)) as source, closing(sqlite3.connect(self.path)) as target:
            source.backup(target)


class PostgreSQL:
    def __init__(self, url):
        self.server, self.name = url, f"bank_{uuid4().hex}"
        self.env = {"DATABASE_URL": urlsplit(url)._replace(path=f"/{self.name}").geturl()}
        self.sql(f"create database {self.name}", self.server)

    def sql(self, query, url=None):
        import psycopg

        with psycopg.connect(url or self.env["DATABASE_URL"], autocommit=True, options="-c timezone=UTC") as database:
            cursor = database.execute(query)
            return cursor.fetchall() if cursor.description else []

    def lose(self, template="template1"):
        self.sql(f"drop database {self.name} with (force)", self.server)
        self.sql(f"create database {self.name} template {template}", self.server)

    def take_from(self, other):
        self.lose(template=other.name)


def database_for(home):
    return PostgreSQL(settings.SUITE_DATABASE_URL) if settings.SUITE_DATABASE_URL else SQLite(home)
