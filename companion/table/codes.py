"""A table's code, and the form in which secrets are kept."""

import hashlib
import re

from companion.engine.refusals import NotFound
from companion.engine.text import fold, quoted

# Without 0, O, 1, I and L, which are misread across a table.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
# New codes also do without the pairs that are taken for each other.
NEW_CODE_ALPHABET = re.sub("[5S2Z8B]", "", CODE_ALPHABET)
CODE_LENGTH = 6


class NoSuchTable(NotFound):
    def __init__(self, code: str) -> None:
        super().__init__(f"There is no table {code}. Check the code with the host.")


class NoSuchLink(NotFound):
    """A pass, a ticket or an owner's key that is unknown, used or too old."""


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def read_code(typed: str) -> str:
    """Read a code in any case, with spaces or dashes, or at the end of a pasted link."""
    code = re.sub(r"[\s\-–_.]", "", fold(typed).rstrip("/").rpartition("/")[2]).upper()
    if len(code) != CODE_LENGTH:
        raise NotFound(f"A table’s code has six characters, and {quoted(typed)} has {len(code)}.")
    if strangers := [char for char in code if char not in CODE_ALPHABET]:
        raise NotFound(f"No table’s code has a {quoted(strangers[0])} in it. Look at it again.")
    return code
