"""Whoever runs the server can give hosting back when every cookie is gone.

The proof is a key printed in the terminal. Coming from loopback proves nothing behind a proxy.
"""

from companion.services.chance import new_secret, outside
from companion.storage import owner
from companion.storage.writing import changing
from companion.table import joining, phones
from companion.table.codes import NoSuchLink, hashed


def new_owner_key() -> str:
    owner.add_key(key := new_secret())
    return key


def revoke_keys(key: str) -> str:
    """Every one so far, for a new one."""
    _require_owner(key)
    owner.keep_only_key(fresh := new_owner_key())
    return fresh


def list_tables(key: str, containing: str = "") -> list[owner.Listed]:
    _require_owner(key)
    return owner.recent_tables(containing)


def take_hosting(key: str, code: str, token: str | None) -> str:
    """The token that now hosts."""
    _require_owner(key)
    with changing(code) as change:
        token = token if token and change.table.phone(token) else new_secret()
        change.save(joining.owner_hosts(change.table, token, outside()))
        return token


def bring_to_one_phone(code: str) -> str:
    """For whoever holds the database itself. The token that now hosts."""
    with changing(code) as change:
        change.save(phones.onto_one_phone(change.table, hashed(token := new_secret()), outside()))
        return token


def owners_pass(key: str, code: str, player: int) -> str:
    _require_owner(key)
    with changing(code) as change:
        change.save(joining.owners_pass(change.table, player, secret := new_secret(), outside()))
        return secret


def _require_owner(key: str) -> None:
    if not owner.is_valid(key):
        raise NoSuchLink("This is not the owner’s link. The terminal prints one at each start.")
