"""Years of matches, and a match that never ends, made without playing them."""

import sqlite3
from contextlib import closing
from typing import Any

_A_WEEK, _AN_EVENING = 7 * 86_400, 10


def fill_history(server: Any, host: Any, matches: int) -> None:
    """One real match of Farkle, copied in the database: ten to an evening, one evening a week."""
    host.start("farkle", target=1000)
    while not host.act("bank", points=200)["over"]:
        pass
    with closing(sqlite3.connect(server.data / "companion.db")) as database, database:
        columns = [row[1] for row in database.execute("PRAGMA table_info(matches)")]
        ago = f"({matches} - i) / {_AN_EVENING} * {_A_WEEK}"
        changed = {"id": "id + i - 1", "number": "i", "uid": "uid || i"}
        changed |= {name: f"{name} - {ago}" for name in columns if name.endswith("_at")}
        [[first]] = database.execute("SELECT max(id) FROM matches")
        database.executescript(f"""
            WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {matches})
            INSERT INTO matches SELECT {", ".join(changed.get(name, name) for name in columns)}
                FROM matches, n WHERE id = {first};
            INSERT INTO entries SELECT m.id, e.number, action, entered_by, entered_at,
                hex(randomblob(16)) FROM entries e, matches m
                WHERE e.match_id = {first} AND m.id > {first};
            UPDATE tables SET agenda = json_set(agenda, '$.started', {matches}),
                version = version + 1 WHERE code = '{host.code}';
        """)


def lengthen_match(server: Any, host: Any, entries: int) -> None:
    """One real round of banking, copied in the database until the match is that long."""
    seats = len(host.playing)
    for _ in range(seats):
        host.act("bank", points=500)
    with closing(sqlite3.connect(server.data / "companion.db")) as database, database:
        database.executescript(f"""
            WITH RECURSIVE n(i) AS
                (SELECT {seats} UNION ALL SELECT i + 1 FROM n LIMIT {entries - seats})
            INSERT INTO entries SELECT match_id, i + 1, action, entered_by, entered_at,
                hex(randomblob(16)) FROM entries, n
                WHERE match_id = (SELECT max(id) FROM matches) AND number = i % {seats} + 1;
            UPDATE tables SET version = version + 1 WHERE code = '{host.code}';
        """)
    host.act("farkle")  # an entry made in the usual way stores the checkpoints
