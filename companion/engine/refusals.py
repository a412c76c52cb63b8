"""The ways of saying no. Each carries a sentence for a player, and means that nothing changed."""

from collections.abc import Callable

from companion.engine.words import Words, fill_in, say, who


class Refusal(Exception):
    code = "refused"

    def __init__(self, template: Words, /, **values: object) -> None:
        self.words = say(template, **values)
        # None until it reaches code that knows the names.
        self.name_of: Callable[[int], str] | None = None
        super().__init__(self.words)

    @property
    def message(self) -> str:
        return fill_in(self.words, self.name_of or who)


class Malformed(Refusal):
    """The input could not be read."""

    code = "malformed"


class Illegal(Refusal):
    """The input was read, and the rules forbid it."""

    code = "illegal"


class BreaksLaterEntry(Illegal):
    """A correction would make a later entry illegal."""

    code = "breaks-later-entry"

    def __init__(self, words: Words, entry: int) -> None:
        super().__init__(words)
        self.entry = entry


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
