"""Who is calling: bearer tokens and cookies."""

from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from flask import request
from werkzeug import Response

from companion.engine.refusals import NotFound, Unidentified
from companion.services.chance import new_secret
from companion.storage.loading import read_table
from companion.table.model import Table
from companion.views.you import You, identify
from companion.web.links import root, settings

SEAT_COOKIE = "seat_"
_JOINING_COOKIE = "joining"
_AN_HOUR = 60 * 60
_A_YEAR = 365 * 24 * _AN_HOUR
TABLES_REMEMBERED = 30  # servers refuse a request once its cookies grow large

_zones = cache(available_timezones)


def bearer() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def token_for(code: str) -> str | None:
    return bearer() or request.cookies.get(SEAT_COOKIE + code)


def current_token(table: Table) -> str | None:
    """A script with an unknown token is refused. A browser with an old cookie is a stranger."""
    token = token_for(table.code)
    if table.phone(token) or identify(table, token).asking_for:
        return token
    if bearer():
        raise Unidentified("That token belongs to no phone at this table.")
    return None


def caller(table: Table) -> You:
    return identify(table, current_token(table))


def remembered_codes() -> list[str]:
    """The tables that this browser has a cookie for. The order of cookies means nothing."""
    names = (name for name in request.cookies if name.startswith(SEAT_COOKIE))
    return sorted(name.removeprefix(SEAT_COOKIE) for name in names if name.isascii())


def my_tables() -> list[Table]:
    """Where this browser has a seat or hosts: the last used first, and any empty ones last."""
    tables = []
    for code in remembered_codes()[: 2 * TABLES_REMEMBERED]:
        with suppress(NotFound):
            if (table := read_table(code)).phone(token_for(code)):
                tables.append(table)
    return sorted(tables, key=lambda table: (table.is_empty, -table.touched_at, -table.id))


def remember(response: Response, code: str, token: str) -> Response:
    """For a year from now. To make room, tables where nothing was ever played go first."""
    others = [other for other in remembered_codes() if other != code and other.isalnum()]
    if len(others) >= TABLES_REMEMBERED:
        by_worth = sorted(my_tables(), key=lambda table: not table.matches_started)
        kept = [table.code for table in by_worth if table.code != code][: TABLES_REMEMBERED - 1]
        for old in set(others) - set(kept):
            set_cookie(response, SEAT_COOKIE + old, "", 0)
    return set_cookie(response, SEAT_COOKIE + code, token, _A_YEAR)


def phone_zone() -> tzinfo:
    """A script on each page leaves the zone in a cookie. Without it, the server's will do."""
    if (name := unquote(request.cookies.get("zone", ""))) in _zones():
        return ZoneInfo(name)
    return datetime.now().astimezone().tzinfo or UTC


def joining_secret() -> str:
    """What a phone with no seat repeats, so that it is known if its first reply was lost."""
    return request.cookies.get(_JOINING_COOKIE, "")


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
