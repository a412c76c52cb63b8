"""Reading a page as a person would."""

from bs4 import BeautifulSoup


def parsed(reply):
    return BeautifulSoup(reply.text, "html.parser")


def words(element):
    return " ".join(element.text.split())


def said(reply, selector="main"):
    """The words of everything on a page that matches."""
    return " | ".join(map(words, parsed(reply).select(selector)))


def with_phones(phone):
    """The names of those whom the table's page shows to have a phone."""
    return [
        seat["data-phone-of"] for seat in parsed(phone.page("/people")).select("[data-phone-of]")
    ]
