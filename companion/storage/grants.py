"""Finding a grant by its key, and keeping those of no table: tickets, and the owner's."""

from sqlalchemy import ColumnElement, delete, insert, select

from companion import chance, clock
from companion.engine.words import say
from companion.storage.models import GrantRow, TableRow, db
from companion.storage.writing import transaction
from companion.table.codes import NoSuchLink, hashed
from companion.table.grants import Grant, Kind, grant
from companion.table.seats import DEAD_PASS

_LAPSED = {
    "pass": DEAD_PASS,
    "ticket": say(
        "This code has been used, or is too old. If they have no seat, ask for a new one."
    ),
    "owner": say("This is not the owner’s link. The terminal prints one at each start."),
}


def find(kind: Kind, key: str) -> tuple[Grant, str]:
    """A grant that has not lapsed, with the code of its table if it has one, or a refusal."""
    wanted = select(GrantRow, TableRow.code).outerjoin(TableRow).where(_good(kind))
    # PostgreSQL refuses a NUL in a query, and no key has one.
    row = key.isprintable() and db.session.execute(wanted.where(GrantRow.key == key)).first()
    if not row:
        raise NoSuchLink(_LAPSED[kind])
    return Grant(*(getattr(row[0], name) for name in Grant._fields)), row.code or ""


def new_ticket(name: str) -> tuple[str, str]:
    """A ticket's key, which gives no access by itself, and the token that will hold its seat."""
    key, token = chance.new_secret(), chance.new_secret()
    _add(key, grant("ticket", clock.now(), phone=hashed(token), name=name))
    return key, token


def ticket_of(token: str) -> str | None:
    waiting = select(GrantRow.key).where(_good("ticket"), GrantRow.phone == hashed(token))
    return db.session.scalar(waiting)


def use_up_ticket(key: str) -> None:
    """Delete it, within the change that seats it. Refuse if another table's has done so first."""
    if not db.session.scalar(delete(GrantRow).filter_by(key=key).returning(GrantRow.key)):
        raise NoSuchLink(_LAPSED["ticket"])


def new_owner_key(*, revoking_others: bool = False) -> str:
    """Whoever shows it runs the server. Coming from loopback would prove nothing behind a proxy."""
    key = chance.new_secret()
    _add(hashed(key), grant("owner", clock.now()), alone=revoking_others)
    return key


def _add(key: str, new: Grant, *, alone: bool = False) -> None:
    of_its_kind = delete(GrantRow).filter_by(kind=new.kind)
    with transaction():
        db.session.execute(of_its_kind if alone else of_its_kind.where(~_good(new.kind)))
        db.session.execute(insert(GrantRow).values(key=key, **new._asdict()))


def _good(kind: Kind) -> ColumnElement[bool]:
    return (GrantRow.kind == kind) & (GrantRow.expires_at > clock.now())
