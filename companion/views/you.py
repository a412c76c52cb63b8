"""Who is looking."""

import msgspec

from companion.engine.game import Viewer
from companion.table.model import Table


class You(msgspec.Struct, frozen=True):
    """The default is a stranger, or a shared screen."""

    player: int | None = None
    host: bool = False
    at_table: bool = False
    may_enter: bool = False

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.player, self.host)


def identify(table: Table, token: str | None) -> You:
    phone = table.phone(token)
    return You(phone.player, phone.host, True, table.may_enter(phone)) if phone else You()
