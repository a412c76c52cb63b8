"""Finding things on a page by their English, whatever language the page is in."""

import re

from companion import languages
from tests.support import pseudo


def as_on(page, english):
    """A pattern for a message as this page has it, with anything in its blanks."""
    code = page.locator("html").get_attribute("lang")
    text = (
        pseudo.longer(english)
        if code == pseudo.CODE
        else languages.language(code).catalogue.gettext(english)
    )
    return re.compile(".*".join(map(re.escape, re.split(r"\{.*?\}|%\(\w+\)s", text))))
