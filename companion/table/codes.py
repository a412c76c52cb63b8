"""A table's code, and the form in which secrets are kept."""

import hashlib
import re

from companion.engine.refusals import NotFound
from companion.engine.text import fold, quoted
from companion.engine.words import say

# Any code that was ever made is without 0, O, 1, I and L, which are misread across a table.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6


class NoSuchTable(NotFound):
    def __init__(self, code: str) -> None:
        super().__init__(say("There is no table {code}. Check the code with the host.", code=code))


class NoSuchLink(NotFound):
    """A pass, a ticket or an owner's key that is unknown, used or too old."""


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def read_code(typed: str) -> str:
    """Read a code in any case, with spaces or dashes, or at the end of a pasted link."""
    code = re.sub(r"[\s\-–_.]", "", fold(typed).rstrip("/").rpartition("/")[2]).upper()
    if len(code) != CODE_LENGTH:
        raise NotFound(
            "A table’s code has six characters, and {typed} has {count}.",
            typed=quoted(typed),
            count=len(code),
        )
    if strangers := [char for char in code if char not in CODE_ALPHABET]:
        raise NotFound(
            "No table’s code has a {stranger} in it. Look at it again.",
            stranger=quoted(strangers[0]),
        )
    return code
