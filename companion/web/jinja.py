"""What templates can call."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from flask import Flask, current_app
from jinja2 import StrictUndefined
from markupsafe import Markup

from companion.engine import cards, words
from companion.engine.dice import read_dice
from companion.engine.fields import declared
from companion.engine.refusals import Refusal
from companion.games import CATALOGUE
from companion.games.mafia.options import ROLES
from companion.web.assets import MODULES, asset_url
from companion.web.qr import qr_svg


def install(app: Flask) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals |= {
        "catalogue": CATALOGUE,
        "asset": asset_url,
        "MODULES": MODULES,
        "qr": qr_svg,
        "do": do,
        "declared": declared,
        "MAFIA_ROLES": ROLES,
        "RANKS": cards.RANKS,
        "SUITS": cards.SUITS,
    }
    app.jinja_env.filters |= {
        "number": lambda number: f"{number:,}".replace("-", "−"),
        "signed": words.signed,
        "counted": words.counted,
        "listed": words.listed,
        "sentence": words.sentence_case,
        "initial": initial,
        "unisolated": lambda name: name.strip("\u2068\u2069"),
        "rank": cards.rank,
        "suit": cards.suit,
        "cards_in": partial(_readable, partial(cards.read_cards, jokers=True, need_suits=False)),
        "dice_in": partial(_readable, read_dice),
    }


def htmx() -> bool:
    """Whether htmx made this request, and wants a fragment."""
    return bool(current_app.htmx)  # type: ignore[attr-defined]


def do(kind: str, **fields: object) -> Markup:
    """The attributes that make a button send an action."""
    return _button_attributes(json.dumps({"type": kind, **fields}, separators=(",", ":")))


@lru_cache(maxsize=1024)
def _button_attributes(action: str) -> Markup:
    return Markup('name="do" value="{}"').format(action)


@lru_cache(maxsize=1024)
def isolated(name: str) -> str:
    """A right-to-left name would otherwise drag the numbers beside it out of order."""
    is_rtl = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if is_rtl else name


def _readable(read: Callable[[str], Sequence[object]], typed: str) -> Sequence[object]:
    """What to draw for half-typed dice or cards."""
    try:
        return read(typed)
    except Refusal:
        return ()


def initial(name: str) -> str:
    return name.lstrip("\u2068")[0].upper()[0]
