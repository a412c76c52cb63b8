"""Laptops that each have a database of their own, and pass copies between them."""

import io
from contextlib import redirect_stderr, redirect_stdout
from itertools import count

from companion import cli
from companion.app import create_app
from companion.settings import Settings
from companion.storage.backup import copy_database
from tests.support.phone import Phone, client_for, ok

_numbers = count()


class Device:
    def __init__(self, folder, database=None):
        self.folder, self.flags = folder, ["--data", str(folder)]
        self.flags += ["--database", database] if database else []
        given = {"data": str(folder), "database": database, "rate_limits": "off"}
        self.app = create_app(Settings.load(given))
        self.http = client_for(self.app)

    def copy(self):
        copy_database(self.folder / "companion.db", file := self.folder / f"{next(_numbers)}.copy")
        return file

    def attempt_restore(self, file, *flags):
        with redirect_stdout(said := io.StringIO()), redirect_stderr(said):
            return cli.main(["restore", str(file), *self.flags, *flags]), said.getvalue().strip()

    def restore(self, file, *flags):
        status, said = self.attempt_restore(file, *flags)
        assert status == 0, said
        return said

    def as_(self, phone):
        """A table that is new to a database keeps its phones."""
        return Phone(self.http, phone.code, phone.token, phone.player)


def ids_by_name(host):
    return {each["name"]: each["id"] for each in host.view["players"]}


def speed(host, winner, loser):
    ids = ids_by_name(host)
    host.start_with([ids[winner], ids[loser]], "speed")
    host.act("win", player=ids[winner])


def add_people(host, *names):
    ok(host.api("POST", "/players", players=names))


def wins(host):
    """By name: how many each has won, and of how many."""
    names = ok(host.api("GET", "/history"))["names"]
    standings = ok(host.api("GET", "/standings"))["players"]
    return {names[str(each["player"])]: (each["won"], each["played"]) for each in standings}
