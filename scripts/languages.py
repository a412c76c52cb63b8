"""Bring every catalogue up to date with the source, and start one for each code that is named.

python run.py languages [CODE…]
"""

import ast
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from companion.engine import refusals

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "companion/languages"

_REFUSALS = (name for name, kind in vars(refusals).items() if isinstance(kind, type))
# Which arguments of each call are its message, as xgettext is told.
KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("say", "saying", "Doubtful", *_REFUSALS, "_", "gettext"), (1,)),
    **dict.fromkeys(("say_as", "pgettext"), ((1, "c"), 2)),
    "counted": (2, 3),
    "ngettext": (1, 2),
}
_FOR_TRANSLATORS = "Translators:"


def _from_python(file: Any, keywords: Any, *_: object, **__: object) -> Iterator[Any]:
    """Unlike Babel's own, this finds both sides of `say("…" if … else "…")`."""
    lines = (source := file.read().decode()).splitlines()
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call) or not call.args:
            continue
        if (name := getattr(call.func, "id", getattr(call.func, "attr", ""))) in keywords:
            above = lines[call.lineno - 2].strip("# ")
            notes = [above] * above.startswith(_FOR_TRANSLATORS)
            rest = [getattr(each, "value", None) for each in call.args[1:]]
            for first in _alternatives(call.args[0]):
                texts = [each if isinstance(each, str) else None for each in (first, *rest)]
                yield call.lineno, name, tuple(texts), notes


def _alternatives(argument: ast.expr) -> list[object]:
    if isinstance(argument, ast.IfExp):
        return _alternatives(argument.body) + _alternatives(argument.orelse)
    return [getattr(argument, "value", None)]


_READERS = {".py": _from_python, ".html": "jinja2.ext:babel_extract", ".js": "javascript"}


def extracted() -> Catalog:
    """Every message. The app goes by a message's file to tell which its scripts need."""
    template = Catalog()
    sources = (
        file
        for folder in ("companion", "templates", "static/scripts")
        for file in sorted((ROOT / folder).rglob("*"), key=Path.as_posix)
        if file.suffix in _READERS
    )
    for file in sources:
        options = {"trimmed": "true", "silent": "false"}
        found = extract_from_file(_READERS[file.suffix], file, KEYWORDS, (), options)  # type: ignore[arg-type]
        for _, message, notes, context in sorted(found, key=lambda each: each[0]):
            if context or _has_words(message):
                place = [(file.relative_to(ROOT).as_posix(), 0)]  # lines would change too often
                template.add(message, locations=place, auto_comments=notes, context=context)
    return template


def _has_words(message: str | tuple[str, ...]) -> bool:
    """A template such as "{rule}." is the same in every language."""
    return not isinstance(message, str) or bool(re.search(r"\w", re.sub(r"\{.*?\}", "", message)))


def _started(code: str) -> Catalog:
    """The app lists a language under its `Language-Team`, which is its own name for itself."""
    locale = Locale.parse(code, sep="-")
    return Catalog(
        locale,
        header_comment=f"# Table Companion in {locale.english_name}.",
        project="Table Companion",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team=(locale.display_name or code).title(),
        revision_date=datetime.now(UTC),
        fuzzy=False,
    )


def update(file: Path, template: Catalog) -> None:
    if file.exists():
        with file.open("rb") as old:
            catalogue = read_po(old)
    else:
        catalogue = _started(file.stem)
    catalogue.update(template, update_creation_date=False)
    with file.open("wb") as new:
        write_po(new, catalogue, width=100, ignore_obsolete=True)
    to_do = sum(not any(each.string or "") or each.fuzzy for each in catalogue if each.id)
    print(f"{file.relative_to(ROOT)}: {to_do} of {len(catalogue)} messages to translate")


if __name__ == "__main__":
    messages = extracted()
    for code in sorted({*sys.argv[1:], *(file.stem for file in FOLDER.glob("*.po"))}):
        update(FOLDER / f"{code}.po", messages)
