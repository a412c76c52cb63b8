"""Typed text, cleaned once for every reader."""

import unicodedata

# Persian, Indic scripts and emoji need the joiners; other invisible characters only deceive.
_JOINERS = "\u200c\u200d"
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")  # letters in name only
_QUOTED_LENGTH = 24


def tidy(text: str) -> str:
    r"""Drop what cannot be seen, and collapse the spaces.

    >>> tidy(" Ana\u202e \t Maria\0")
    'Ana Maria'
    """
    seen = (
        char
        for char in " ".join(text.translate(_BLANKS).split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", "".join(seen)).split())


def fold(text: str) -> str:
    """The form in which spellings are compared: no case, width or emoji selector.

    >>> fold("１０♥️ Ace")
    '10♥ ace'
    """
    plain = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return "".join(
        str(unicodedata.decimal(char)) if char.isdecimal() else char
        for char in plain
        if char not in "\ufe0e\ufe0f" + _JOINERS
    ).strip()


def quoted(raw: object) -> str:
    """Input as a refusal repeats it."""
    text = tidy(str(raw))
    return f"“{text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + '…'}”"
