"""The ways of saying no. Each carries a sentence for a player, and means that nothing changed."""


class Refusal(Exception):
    code = "refused"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def reworded(self, message: str) -> "Refusal":
        return type(self)(message)


class Malformed(Refusal):
    """The input could not be read."""

    code = "malformed"


class Illegal(Refusal):
    """The input was read, and the rules forbid it."""

    code = "illegal"


class BreaksLaterEntry(Illegal):
    """A correction would make a later entry illegal."""

    code = "breaks-later-entry"

    def __init__(self, message: str, entry: int) -> None:
        super().__init__(message)
        self.entry = entry

    def reworded(self, message: str) -> Refusal:
        return BreaksLaterEntry(message, self.entry)


class Unidentified(Refusal):
    code = "unidentified"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not-found"


class Conflict(Refusal):
    code = "conflict"


class Stale(Conflict):
    """The form was drawn for a step that has passed."""

    code = "stale"


class TooLarge(Refusal):
    code = "too-large"


class TooFast(Refusal):
    code = "too-fast"


class Unavailable(Refusal):
    """The server cannot do it just now."""

    code = "unavailable"
