"""Drawing pages, and what their templates can call."""

import threading
from collections.abc import Callable, MutableMapping, Sequence
from functools import lru_cache, partial
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from flask import Flask, current_app, render_template
from flask.templating import Environment
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape

from companion.engine import cards, words
from companion.engine.dice import read_dice
from companion.engine.fields import declared
from companion.engine.language import spoken
from companion.engine.numbers import count_points
from companion.engine.options import count_rounds
from companion.engine.refusals import Refusal
from companion.games import CATALOGUE
from companion.languages import own_names
from companion.table.limits import DAYS_TO_RESTORE
from companion.table.model import COLOURS
from companion.web import dates
from companion.web.assets import asset_url, icon_url, modules
from companion.web.links import root, url_for
from companion.web.page import Page
from companion.web.qr import qr_svg
from companion.web.reference.views import book_for
from companion.web.regions import STEP, region, unmarked


class _Unindented(Extension):
    """Templates are indented for their readers. Every event to every phone would carry that."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.lstrip() for line in source.splitlines())


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's is a ChainMap, which every import in every drawing would search key by key."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    app.jinja_environment = _Templates
    app.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "extensions": [_Unindented, "jinja2.ext.i18n"],
    }
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda message: spoken().catalogue.gettext(message),
        ngettext=lambda one, many, count: spoken().catalogue.ngettext(one, many, count),
        pgettext=lambda context, message: spoken().catalogue.pgettext(context, message),
        newstyle=True,
    )
    app.jinja_env.globals |= {
        "url_for": url_for,
        "post_to": post_to,
        "catalogue": CATALOGUE,
        "language": spoken,
        "languages": own_names,
        "asset": asset_url,
        "modules": modules,
        "icon_url": icon_url,
        "qr": qr_svg,
        "do": do,
        "region": region,
        "remembered": remembered,
        "STEP": STEP,
        "book_for": book_for,
        "declared": declared,
        "COLOURS": COLOURS,
        "DAYS_TO_RESTORE": DAYS_TO_RESTORE,
        "RANKS": cards.RANKS,
        "SUITS": cards.SUITS,
    }
    app.jinja_env.filters |= {
        "number": words.figure,
        "signed": words.signed,
        "numeral": words.numeral,
        "points": count_points,
        "rounds": count_rounds,
        "cards": cards.count_cards,
        "listed": words.listed,
        "sentence": words.sentence_case,
        "name_in": lambda player, names: names[player],
        "side_in": lambda column, match, names: [
            names[p] for p in match.teams.get(column, [column])
        ],
        "date": dates.short_date,
        "weekday": dates.with_weekday,
        "rank": cards.rank,
        "suit": cards.suit,
        "cards_in": partial(_readable, partial(cards.read_cards, jokers=True, need_suits=False)),
        "dice_in": partial(_readable, read_dice),
    }


def render(page: Page) -> str:
    """Draw a page, or for htmx its fragment."""
    return unmarked(render_marked(page))


def render_marked(page: Page) -> str:
    """Draw a page with the marks of its regions. Its sentences get their names here."""
    fields = msgspec.structs.asdict(page)
    template = page.fragment if page.fragment and htmx() else page.template
    names = fields.get("names", {})
    draw = partial(render_template, template.format_map(fields), **fields)
    return words.written(draw, lambda player: escape(names.get(player, "")))


def htmx() -> bool:
    """Whether htmx made this request, and wants a fragment."""
    return bool(current_app.htmx)  # type: ignore[attr-defined]


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """Draw a macro only once for equal arguments. It must depend on nothing else."""

    def key(*arguments: object, **named: object) -> str:
        return repr((root(), spoken().code, arguments, named))

    @cached(LRUCache(256), key, threading.Lock())
    def draw(*arguments: object, **named: object) -> str:
        return macro(*arguments, **named)

    return draw


def post_to(endpoint: str, **values: object) -> Markup:
    """The attributes that make a form post to a route, with scripts or without."""
    return _form_attributes(url_for(endpoint, **values))


@lru_cache(maxsize=1024)
def _form_attributes(url: str) -> Markup:
    return Markup('method="post" action="{0}" hx-post="{0}"').format(url)


def do(kind: str, **fields: object) -> Markup:
    """The attributes that make a button send an action."""
    return _button_attributes(msgspec.json.encode({"type": kind, **fields}))


@lru_cache(maxsize=1024)
def _button_attributes(action: bytes) -> Markup:
    return Markup('name="do" value="{}"').format(action.decode())


def _readable(read: Callable[[str], Sequence[object]], typed: str) -> Sequence[object]:
    """What to draw for half-typed dice or cards."""
    try:
        return read(typed)
    except Refusal:
        return ()
