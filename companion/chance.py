"""Secrets, codes and shuffles, all from the system's secure source."""

import secrets
from secrets import SystemRandom
from typing import Any

# Without 0, O, 1, I and L, nor the pairs 5 and S, 2 and Z, 8 and B, which are taken for each other.
_CODE_ALPHABET = "34679ACDEFGHJKMNPQRTUVWXY"
_CODE_LENGTH = 6


def shuffle(items: list[Any]) -> None:
    SystemRandom().shuffle(items)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH))
