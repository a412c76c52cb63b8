"""Secrets and table codes, all from the system's secure source."""

import hashlib
import re
import secrets

from companion.engine.refusals import NotFound
from companion.engine.text import fold, quoted

# Without 0, O, 1, I and L, which are misread across a table.
_CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """Read a code in any case, with spaces or dashes, or at the end of a pasted link."""
    code = re.sub(r"[\s\-–_.]", "", fold(typed).rstrip("/").rpartition("/")[2]).upper()
    if len(code) != CODE_LENGTH:
        raise NotFound(f"A table’s code has six characters, and {quoted(typed)} has {len(code)}.")
    if strangers := [char for char in code if char not in _CODE_ALPHABET]:
        raise NotFound(f"No table’s code has a {quoted(strangers[0])} in it. Look at it again.")
    return code
