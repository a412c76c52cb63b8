"""Making a table, its settings, and taking it away."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from sqlalchemy import ColumnElement, delete, select

from companion import clock
from companion.engine.fields import Field, Switch, read_player, read_struct
from companion.engine.names import read_names
from companion.engine.refusals import Illegal
from companion.engine.words import who
from companion.games import find_game
from companion.services.notices import notices
from companion.services.reading import load_table, read_table
from companion.services.seats import add_people
from companion.services.snapshot import THE_HOST, Table
from companion.services.tokens import hashed, new_code, new_secret
from companion.services.writing import Change, changing, transaction
from companion.storage.models import PhoneRow, TableRow, db


class _Scorekeeper(Field):
    def read(self, raw: object) -> int | str:
        return str(raw) if raw in ("everyone", "host") else read_player(raw)


class _Settings(msgspec.Struct):
    closed: Annotated[bool | None, Switch("Closed to newcomers")] = None
    hints: Annotated[bool | None, Switch("Hints")] = None
    scorekeeper: Annotated[int | str | None, _Scorekeeper("Scorekeeper")] = None


def create_table(players: object = "", game: object = None) -> tuple[Table, str]:
    """The new table, and its host's token."""
    names, token = read_names(players), new_secret()
    with transaction():
        code = new_code()
        while db.session.scalar(select(TableRow.id).where(TableRow.code == code)):
            code = new_code()
        setup = {"next_game": find_game(game).about.slug} if game else {}
        db.session.add(row := TableRow(code=code, touched_at=clock.now(), setup=setup))
        db.session.flush()
        db.session.add(PhoneRow(token_hash=hashed(token), table_id=row.id, host=True))
        table = load_table(row.id, None)
        assert table is not None
        add_people(Change(table), names)
    return read_table(code), token


def change_settings(code: str, token: str | None, given: Mapping[str, object]) -> Table:
    with changing(code) as change:
        table = change.table
        table.require_host(token)
        wanted = msgspec.structs.asdict(read_struct(_Settings, given))
        changes = {name: value for name, value in wanted.items() if value is not None}
        if isinstance(keeper := changes.get("scorekeeper"), str):
            changes["scorekeeper"] = THE_HOST if keeper == "host" else None
        elif keeper and table.person(keeper).id not in table.with_phones:
            raise Illegal(f"{who(keeper)} has no phone to keep the sheet on.")
        change.set_up(**changes)
    return change.table


def delete_table(code: str, token: str | None) -> None:
    table = read_table(code)
    table.require_host(token)
    _delete(TableRow.id == table.id)


def expire_idle_tables(days: int) -> None:
    _delete(TableRow.touched_at < clock.now() - days * 24 * 60 * 60)


def _delete(condition: ColumnElement[bool]) -> None:
    with transaction():
        codes = db.session.scalars(delete(TableRow).where(condition).returning(TableRow.code)).all()
        for code in codes:
            notices().tell_other_processes(code)
    for code in codes:
        notices().tell_phones(code, None)
