"""Whoever runs the server can give hosting back when every cookie is gone.

The proof is a key printed in the terminal. Coming from loopback proves nothing behind a proxy.
"""

from collections import defaultdict

from sqlalchemy import delete, select, update

from companion import clock
from companion.engine.game import View
from companion.engine.words import who
from companion.services.joining import NoSuchLink, new_pass
from companion.services.limits import OWNER_LINK_SECONDS
from companion.services.phones import hand_over, void_passes
from companion.services.tokens import hashed, new_secret
from companion.services.writing import changing, transaction
from companion.storage.models import OwnerKeyRow, PhoneRow, PlayerRow, TableRow, db

_TABLES_LISTED = 200


def new_owner_key() -> str:
    key = new_secret()
    with transaction():
        db.session.execute(delete(OwnerKeyRow).where(OwnerKeyRow.expires_at < clock.now()))
        db.session.add(
            OwnerKeyRow(key_hash=hashed(key), expires_at=clock.now() + OWNER_LINK_SECONDS)
        )
    return key


def list_tables(key: str, containing: str = "") -> list[View]:
    """The most recently used first."""
    _require_owner(key)
    wanted = TableRow.code.contains(containing, autoescape=True)
    recent = select(TableRow).where(wanted).order_by(TableRow.touched_at.desc(), TableRow.id.desc())
    tables = db.session.scalars(recent.limit(_TABLES_LISTED)).all()
    here = PlayerRow.table_id.in_([table.id for table in tables]) & ~PlayerRow.removed
    people = defaultdict(list)
    for person in db.session.scalars(select(PlayerRow).where(here).order_by(PlayerRow.seat)):
        people[person.table_id].append({"id": person.id, "name": person.name})
    return [
        {"code": table.code, "touched_at": table.touched_at, "players": people[table.id]}
        for table in tables
    ]


def take_hosting(key: str, code: str, token: str | None) -> str:
    """The token that now hosts. A phone new to the table takes over the host's seat too."""
    _require_owner(key)
    with changing(code) as change:
        table = change.table
        if token and (phone := table.phone(token)):
            if not phone.host and phone.player:
                hand_over(change, phone.player)
        else:
            token = new_secret()
            hosts = update(PhoneRow).where(PhoneRow.table_id == table.id, PhoneRow.host)
            db.session.execute(hosts.values(token_hash=hashed(token)))
            void_passes(table)
            change.tell_table("The server’s owner moved hosting to another phone.")
        change.reload()
    return token


def owners_pass(key: str, code: str, player: int) -> str:
    """Needs nobody to vouch, since with every cookie gone nobody could. The table is told."""
    _require_owner(key)
    with changing(code) as change:
        secret = new_pass(change.table, player)
        change.tell_table(f"The server’s owner made a pass to {who(player)}’s seat.")
        return secret


def _require_owner(key: str) -> None:
    row = db.session.get(OwnerKeyRow, hashed(key))
    if not row or row.expires_at < clock.now():
        raise NoSuchLink("This is not the owner’s link. The terminal prints one at each start.")
