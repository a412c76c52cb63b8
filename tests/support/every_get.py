"""Every GET route in the URL map, with every query field that it turns out to read."""

import re
from itertools import product

from flask import Request
from werkzeug.datastructures import ImmutableMultiDict

_STAND_INS = {"slug": ["mafia"], "day": ["2027-01-15"]}


def noting_fields(app):
    """Gives a set, to which the app adds the name of each query field that it looks for."""
    asked_for = set()

    class Query(ImmutableMultiDict):
        def __getitem__(self, name):
            asked_for.add(name)
            return super().__getitem__(name)

        def __contains__(self, name):
            asked_for.add(name)
            return super().__contains__(name)

        def getlist(self, name, type=None):
            asked_for.add(name)
            return super().getlist(name, type)

    class NotingRequest(Request):
        @property
        def args(self):
            return Query(Request(self.environ).args)

    app.request_class = NotingRequest
    return asked_for


def paths(app, code, numbers):
    def values(placeholder):
        kind, _, name = placeholder.rpartition(":")
        if kind.startswith("any("):
            return kind[4:-1].split(", ")
        return (
            numbers if kind == "id" else [code] if name == "code" else _STAND_INS.get(name, ["x"])
        )

    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods:
            shape, placeholders = re.sub("<.*?>", "{}", rule.rule), re.findall("<(.*?)>", rule.rule)
            yield from (shape.format(*each) for each in product(*map(values, placeholders)))


def answers(app, asked_for, phone, numbers):
    """By address. Every id in a path, and then each query field in turn, takes every number."""
    headers, found = {"Cookie": f"seat_{phone.code}={phone.token}"}, {}

    def get(address):
        reply = phone.request("GET", address, headers)
        found[address] = (reply.status_code, reply.headers.get("Location"), reply.text)
        return reply.text

    for path in paths(app, phone.code, numbers):
        asked_for.clear()
        # Only what is at the table, or names it, can know its secrets.
        is_at_the_table = phone.code in get(path) + path
        is_swept = is_at_the_table and not re.search(r"/(?!1\b)\d+\b", path)
        for field, number in product(sorted(asked_for), numbers if is_swept else ()):
            get(f"{path}?{field}={number}")
    return found
