"""Typed text, cleaned once for every reader."""

import unicodedata

from companion.engine.refusals import Malformed

# Persian, Indic scripts and emoji need the joiners; other invisible characters only deceive.
_JOINERS = "\u200c\u200d"
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")  # letters in name only
_QUOTED_LENGTH = 24
# Normalising a run of accents takes time by the square of its length, and every table waits.
LONGEST_TEXT = 1000


def tidy(text: str) -> str:
    r"""Drop what cannot be seen, and collapse the spaces.

    >>> tidy(" Ana\u202e \t Maria\0")
    'Ana Maria'
    """
    if len(text := " ".join(text.split())) > LONGEST_TEXT:
        raise Malformed(
            "{text} is too long, at {size:,} characters.", text=quoted(text), size=len(text)
        )
    seen = (
        char
        for char in text.translate(_BLANKS)
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", "".join(seen)).split())


def fold(text: str) -> str:
    """The form in which spellings are compared: no case, width or emoji selector.

    >>> fold("１０♥️ Ace"), fold("İpek"), fold("Aydın")
    ('10♥ ace', 'ipek', 'aydin')
    """
    plain = unicodedata.normalize("NFKC", tidy(text)).casefold()
    # Turkish pairs İ with i and I with ı, and most keyboards have only one of each.
    plain = plain.replace("i\u0307", "i").replace("ı", "i")
    return "".join(
        str(unicodedata.decimal(char)) if char.isdecimal() else char
        for char in plain
        if char not in "\ufe0e\ufe0f" + _JOINERS
    ).strip()


def quoted(raw: object) -> str:
    """Input as a refusal repeats it."""
    text = tidy(str(raw).strip()[: 4 * _QUOTED_LENGTH])
    return f"“{text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + '…'}”"
