"""Who is looking."""

import msgspec

from companion.engine.game import Viewer
from companion.table.codes import hashed
from companion.table.model import Table


class You(msgspec.Struct, frozen=True):
    """The default is a stranger, or a shared screen."""

    player: int | None = None
    host: bool = False
    at_table: bool = False
    may_enter: bool = False
    asking_for: int | None = None  # a seat that this phone wants back

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.player, self.host)


def identify(table: Table, token: str | None) -> You:
    if phone := table.phone(token):
        return You(phone.player, phone.host, True, table.may_enter(phone))
    ask = table.asks.get(hashed(token)) if token else None
    return You(asking_for=ask.player if ask else None)
