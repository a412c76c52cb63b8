"""A screen is a few named regions, and a phone is sent only those that it does not have."""

import re
import zlib
from collections.abc import Callable, Collection
from typing import NamedTuple

from jinja2.filters import do_xmlattr
from jinja2.nodes import EvalContext
from jinja2.utils import pass_eval_context
from markupsafe import Markup

# Marks, which no typed text can hold, since that is escaped.
STEP = Markup("<step>")  # stands for the step in a form, so that the form stays the same
_EDGES = re.compile(r"<region ([\w-]+)>|</region>")
_DIGEST = "<digest>"


@pass_eval_context
def region(
    context: EvalContext, name: str, tag: str = "div", *, caller: Callable[[], str], **more: object
) -> Markup:
    """For a template's `call` block: an element that is sent only when what it holds changes."""
    attributes = do_xmlattr(context, {key.replace("_", "-"): each for key, each in more.items()})
    opening = f'<{tag} id="{name}" data-drawn="{_DIGEST}"{attributes}>'
    return Markup(f"<region {name}>{opening}{caller().strip()}</{tag}></region>")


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
    return _EDGES.sub("", marked).replace(_DIGEST, "")


def digest_of(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"
