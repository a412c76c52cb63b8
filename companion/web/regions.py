"""A screen is a few named regions, and a phone is sent only those that it does not have."""

import re
import zlib
from collections.abc import Callable, Collection
from typing import NamedTuple

from markupsafe import Markup

# Marks, which no typed text can hold, since that is escaped.
STEP = Markup("<step>")  # stands for the step in a form, so that the form stays the same
_EDGES = re.compile(r"<region ([\w-]+)>|</region>")
_DIGEST = "<digest>"


def region(name: str, *, caller: Callable[[Markup], str]) -> Markup:
    """For a template's `call` block, which holds one element and gives it the attributes passed."""
    element = caller(Markup(f'id="{name}" data-drawn="{_DIGEST}"')).strip()
    return Markup(f"<region {name}>{element}</region>")


class Region(NamedTuple):
    name: str
    digest: str  # of all that it holds, but for the regions within it
    html: str
    within: tuple["Region", ...] = ()

    def digests(self) -> list[str]:
        return [self.digest, *(digest for each in self.within for digest in each.digests())]

    def changes(self, shown: Collection[str]) -> str:
        """What htmx must swap in, on a page whose regions have the digests `shown`."""
        if self.digest in shown:
            return "".join(each.changes(shown) for each in self.within)
        return f'<hx-partial id="{self.name}">{self.html}</hx-partial>'


def read_regions(marked: str, step: str) -> Region:
    """Take apart what a template drew, and give its outermost region."""
    open_regions: list[tuple[str, list[str | Region]]] = [("", [])]
    _, *rest = _EDGES.split(marked)
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        if name:
            open_regions.append((name, []))
        else:
            closed = _closed(*open_regions.pop(), step)
            open_regions[-1][1].append(closed)
        open_regions[-1][1].append(text)
    return next(each for each in open_regions[0][1] if isinstance(each, Region))


def _closed(name: str, parts: list[str | Region], step: str) -> Region:
    own = "".join(each if isinstance(each, str) else each.name for each in parts)
    digest = digest_of(own)
    html = "".join(each if isinstance(each, str) else each.html for each in parts)
    within = tuple(each for each in parts if isinstance(each, Region))
    return Region(name, digest, html.replace(_DIGEST, digest, 1).replace(STEP, step), within)


def unmarked(marked: str) -> str:
    """What a template drew, for a page that is not live."""
    return _EDGES.sub("", marked).replace(_DIGEST, "").replace(STEP, "")


def digest_of(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"
