"""Changes to seats that need a new secret or a look into storage. Pages and the API share them."""

from typing import NamedTuple

from companion.chance import new_secret
from companion.engine.fields import read_player
from companion.engine.game import Viewer
from companion.engine.name_lists import read_names
from companion.storage import grants, writing
from companion.storage.loading import phones_by_use, read_table
from companion.storage.results import matches_with_both
from companion.table import merging, people, seats
from companion.table.codes import hashed
from companion.table.model import Table
from companion.web.deciding import decide, outside
from companion.web.identity import caller, hosted_table, token_for, token_to_seat


class Seated(NamedTuple):
    table: Table
    token: str

    @property
    def player(self) -> int:
        player = self.table.sender(self.token).player
        assert player is not None
        return player


def create_table(players: object = "") -> Seated:
    """Make a table, and a token that hosts it."""
    names, token = read_names(players), new_secret()
    phones = {hashed(token): Viewer(host=True)}
    table = writing.create(lambda empty: people.with_names(empty.but(phones=phones), names))
    return Seated(table, token)


def join(code: str, name: object) -> Seated:
    caller(table := read_table(code))
    token = token_to_seat(table, code)
    return Seated(writing.change(code, lambda now: seats.join(now, token, name, outside())), token)


def use_pass(secret: str) -> Seated:
    _, code = grants.find("pass", hashed(secret))
    token = token_to_seat(read_table(code), secret)
    table = writing.change(code, lambda now: seats.use_pass(now, token, secret, outside()))
    return Seated(table, token)


def seat_ticket(code: str, key: str, role: object, *, move: bool) -> Table:
    hosted_table(code)  # before any word about the ticket
    (ticket, _), token = grants.find("ticket", key), token_for(code)
    return writing.change(
        code,
        lambda now: seats.seat_ticket(now, now.sender(token), ticket, role, outside(), move=move),
        by=token,
        along_with=lambda: grants.use_up_ticket(key),
    )


def merge(code: str, player: int, typed: object) -> Table:
    hosted_table(code)  # before the cost of reading history
    into = read_player(typed)

    def decision(table: Table, sender: Viewer) -> Table:
        together = matches_with_both(table, player, into)
        return merging.merge(table, sender, player, into, together, phones_by_use(table))

    return decide(code, decision)
