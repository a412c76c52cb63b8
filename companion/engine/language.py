"""The language that sentences are being put into, and that typed numbers are being read in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from gettext import NullTranslations


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    catalogue: NullTranslations
    for_scripts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by script's path

    @cached_property
    def marks(self) -> tuple[str, str]:
        """For thousands, and for decimals."""
        # Translators: write this number as your language does.
        sample = self.catalogue.pgettext("number", "1,234.5")
        return sample[1], sample[-2]

    @cached_property
    def _from_english(self) -> dict[int, str]:
        return dict(zip(b",.", self.marks, strict=True))

    def words_of(self, scripts: str) -> dict[str, str]:
        """For the scripts whose paths start so."""
        theirs = (words for path, words in self.for_scripts.items() if path.startswith(scripts))
        return {english: text for words in theirs for english, text in words.items()}

    def numeral(self, english: str) -> str:
        return english.translate(self._from_english)


ENGLISH = Language("en", NullTranslations())

_spoken = ContextVar("spoken", default=ENGLISH)
spoken = _spoken.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)
