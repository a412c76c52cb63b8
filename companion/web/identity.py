"""Who is calling: bearer tokens and cookies."""

from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from flask import request
from werkzeug import Response

from companion.chance import new_secret
from companion.engine.game import Viewer
from companion.engine.refusals import Forbidden, NotFound, Unidentified
from companion.storage.loading import read_table
from companion.table.codes import hashed
from companion.table.model import Table, require_host
from companion.web.links import root, settings

SEAT_COOKIE = "seat_"
_JOINING_COOKIE = "joining"
_SHORTEST_SECRET = 21
_AN_HOUR = 60 * 60
A_YEAR = 365 * 24 * _AN_HOUR
TABLES_REMEMBERED = 30  # servers refuse a request once its cookies grow large

_zones = cache(available_timezones)


def bearer() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def token_for(code: str) -> str | None:
    return bearer() or request.cookies.get(SEAT_COOKIE + code)


def caller(table: Table) -> Viewer:
    """Who is asking. A browser with an old cookie is a stranger, and such a script is refused."""
    viewer = table.viewer(token_for(table.code))
    if viewer == Viewer() and bearer():
        raise Unidentified("That token belongs to no phone at this table.")
    return viewer


def hosted_table(code: str) -> Table:
    """The table, or a refusal if the caller is not its host."""
    require_host((table := read_table(code)).sender(token_for(code)))
    return table


def table_with_history(code: str) -> Table:
    """The table, or a refusal if the caller may not see its past matches."""
    if not (table := read_table(code)).may_see_history(caller(table)):
        raise Forbidden("This table is closed, so only those at it can see its history.")
    return table


def token_to_seat(table: Table, way_in: str) -> str:
    """This phone's token at the table, or the one to give it.

    A new one comes from the phone's joining secret, so that it is the same if a reply is lost.
    """
    if (token := token_for(table.code)) and table.viewer(token).at_table:
        return token
    secret = request.cookies.get(_JOINING_COOKIE, "")
    return hashed(f"{way_in} {secret}") if len(secret) >= _SHORTEST_SECRET else new_secret()


def remembered_codes() -> list[str]:
    """The tables that this browser has a cookie for. The order of cookies means nothing."""
    names = (name for name in request.cookies if name.startswith(SEAT_COOKIE))
    return sorted(name.removeprefix(SEAT_COOKIE) for name in names if name.isascii())


def my_tables() -> list[Table]:
    """Where this browser has a seat or hosts: the last used first, and any empty ones last."""
    tables = []
    for code in remembered_codes()[: 2 * TABLES_REMEMBERED]:
        with suppress(NotFound):
            if (table := read_table(code)).viewer(token_for(code)).at_table:
                tables.append(table)
    return sorted(tables, key=lambda table: (table.is_empty, -table.touched_at, -table.id))


def remember(response: Response, code: str, token: str) -> Response:
    """Keep a token for a year. To make room, tables where nothing was ever played go first."""
    others = [other for other in remembered_codes() if other != code and other.isalnum()]
    if len(others) >= TABLES_REMEMBERED:
        by_worth = sorted(my_tables(), key=lambda table: not table.agenda.started)
        kept = [table.code for table in by_worth if table.code != code][: TABLES_REMEMBERED - 1]
        for old in set(others) - set(kept):
            set_cookie(response, SEAT_COOKIE + old, "", 0)
    return set_cookie(response, SEAT_COOKIE + code, token, A_YEAR)


def phone_zone() -> tzinfo:
    """The time zone that a script on each page leaves in a cookie, or else the server's."""
    if (name := unquote(request.cookies.get("zone", ""))) in _zones():
        return ZoneInfo(name)
    return server_zone()


def server_zone() -> tzinfo:
    return datetime.now().astimezone().tzinfo or UTC


def give_joining_secret(response: Response) -> None:
    if _JOINING_COOKIE not in request.cookies:
        set_cookie(response, _JOINING_COOKIE, new_secret(), _AN_HOUR)


def set_cookie(response: Response, name: str, value: str, seconds: int) -> Response:
    secure = request.is_secure or settings().public_url.startswith("https:")
    # Strict would be withheld from a link opened by a QR code.
    response.set_cookie(
        name, value, seconds, path=root() or "/", secure=secure, httponly=True, samesite="Lax"
    )
    return response
