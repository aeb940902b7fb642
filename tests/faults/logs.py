"""A room's log, read straight from Redis or SQLite, with no server in between."""

import contextlib
import json
import sqlite3
from typing import NamedTuple

from tests.support.cluster import Cluster
from tests.support.processes import Redis


class Entry(NamedTuple):
    id: str
    events: list


def log_key(code):
    return f"roshambo:{{{code}}}:log"


def database(server):
    path = server.data / "rooms.sqlite3"
    return contextlib.closing(sqlite3.connect(path, timeout=30, isolation_level=None))


def read_log(store, code):
    """`store` is a Redis, a cluster, or a server that is on SQLite."""
    if isinstance(store, Cluster):
        store = store.primary_of(code)
    if isinstance(store, Redis):
        stored = store.call("LRANGE", log_key(code), 0, -1)
        rows = [(each[:16].decode(), each[16:]) for each in stored]
    else:
        with database(store) as db:
            query = "SELECT id, data FROM entries WHERE code = ? ORDER BY position"
            rows = db.execute(query, (code,)).fetchall()
    return [Entry(id, json.loads(data)["events"]) for id, data in rows]


def events_in(log, kind):
    return [event for entry in log for event in entry.events if event["type"] == kind]
