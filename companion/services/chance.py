"""Secrets, codes and shuffles, all from the system's secure source."""

import secrets
from datetime import UTC, tzinfo
from secrets import SystemRandom

from companion import clock
from companion.table.codes import CODE_LENGTH, NEW_CODE_ALPHABET
from companion.table.model import Outside


def outside(zone: tzinfo = UTC) -> Outside:
    return Outside(clock.now(), SystemRandom().shuffle, zone)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def new_code() -> str:
    return "".join(secrets.choice(NEW_CODE_ALPHABET) for _ in range(CODE_LENGTH))
