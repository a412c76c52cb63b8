"""A page is a struct, and its template can use its fields and no others."""

from typing import ClassVar

import msgspec


class Page(msgspec.Struct, frozen=True, kw_only=True):
    template: ClassVar[str]  # may name a field, as in "games/{game.about.slug}/play.html"
    fragment: ClassVar[str] = ""  # the part that htmx asks for, if not the whole

    problem: str = ""  # why what was sent was refused
