"""The languages besides English. Each is one .po file here, read when it is first asked for."""

import io
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations
from itertools import takewhile
from pathlib import Path

import polib

from companion.engine.language import ENGLISH, Language

FILES = {file.stem: file for file in sorted(Path(__file__).parent.glob("*.po"))}
_OLDER_CODES = {"tl": "fil"}


@cache
def own_names() -> dict[str, str]:
    """Each language as it names itself, by its code."""
    return {ENGLISH.code: "English"} | {code: _own_name(file) for code, file in FILES.items()}


def best_for(tags: Iterable[str]) -> Language:
    """The first that there is, of tags such as es-MX."""
    known = {code.lower(): code for code in (ENGLISH.code, *FILES)}
    for tag in map(str.lower, tags):
        primary = tag.partition("-")[0]
        if code := known.get(tag) or known.get(_OLDER_CODES.get(primary, primary)):
            return language(code)
    return ENGLISH


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    messages, for_scripts = polib.pofile(FILES[code]), defaultdict[str, dict[str, str]](dict)
    for entry in messages.translated_entries():
        for path, _ in entry.occurrences:
            if path.endswith(".js"):
                for_scripts[path][entry.msgid] = entry.msgstr
    return Language(code, GNUTranslations(io.BytesIO(messages.to_binary())), for_scripts)


def _own_name(file: Path) -> str:
    """From the header alone, since every page lists every language."""
    with file.open(encoding="utf-8") as lines:
        return polib.pofile("".join(takewhile(str.strip, lines))).metadata["Language-Team"]
