"""A made-up language, 40% longer than English, with no plain letter in it.

Run as a module with its catalogue's path first, it is the `companion` command, and speaks that too.
"""

import re
import string
import sys
from itertools import cycle, islice
from pathlib import Path

import polib

from companion import cli, languages

CODE = "xx"
_ACCENTED = str.maketrans(
    string.ascii_letters, "áþçðéƒğħíĵķłɱñóþǫřšţúʋŵẋýžÁÞÇÐÉƑĞĦÍĴĶŁṀÑÓÞǪŘŠŢÚṼŴẊÝŽ"
)
_NOT_WORDS = re.compile(r"(\{.*?\}|%\(\w+\)s|<.*?>)")


def longer(english):
    """Its vowels are doubled, and failing those its other letters."""
    pieces = _NOT_WORDS.split(english)
    letters = [
        (at, place, letter)
        for at in range(0, len(pieces), 2)
        for place, letter in enumerate(pieces[at])
        if letter.isalpha()
    ]
    letters.sort(key=lambda each: each[2].lower() not in "aeiou")
    extra = round(0.4 * sum(map(len, pieces[::2])))
    for at, place, letter in sorted(islice(cycle(letters), extra), reverse=True):
        pieces[at] = pieces[at][: place + 1] + letter.lower() + pieces[at][place + 1 :]
    pieces[::2] = [each.translate(_ACCENTED) for each in pieces[::2]]
    return "".join(pieces)


def write_catalogue(folder):
    catalogue = polib.pofile(languages.FILES["es"])
    catalogue.metadata["Language-Team"] = longer("Pseudo")
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(map(longer, (entry.msgid, entry.msgid_plural))))
        else:
            entry.msgstr = longer(entry.msgid)
    catalogue.save(file := folder / f"{CODE}.po")
    return file


if __name__ == "__main__":
    languages.FILES[CODE] = Path(sys.argv.pop(1))
    sys.exit(cli.main())
