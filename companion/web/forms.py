"""Reading what a browser's form sent."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

import msgspec

from companion.engine.answers import Checker
from companion.engine.cards import SUITS
from companion.engine.fields import Number, Rows, Switch, Text, declared, is_blank
from companion.engine.game import AnyGame
from companion.engine.refusals import Malformed, NotFound
from companion.engine.words import say
from companion.table.limits import MOST_TEAMS

_MOST_NESTING = 200
_TEAM = Number(say("Team"), 1, MOST_TEAMS)


def read_object(text: bytes | str) -> dict[str, Any]:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    if data.count(b"[") + data.count(b"{") > _MOST_NESTING:
        raise Malformed("The request holds too many lists and objects.")
    try:
        return msgspec.json.decode(data or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed('The request must be a JSON object, such as {"type": "bank"}.') from error


def nested(form: Mapping[str, str]) -> dict[str, Any]:
    """Gather fields such as `hands.2` into one `hands`."""
    fields: dict[str, Any] = {name: text for name, text in form.items() if "." not in name}
    groups: dict[str, dict[str, str]] = {}
    for name, text in form.items():
        group, dot, member = name.partition(".")
        if dot:
            groups.setdefault(group, {})[member] = text
    return fields | groups


def options_in(form: Mapping[str, str], game: AnyGame) -> dict[str, str]:
    """The house rules among other fields. A preset, or `printed`, replaces them all.

    A rule that is off shows as a blank, and comes back as one.
    """
    if preset := form.get("preset"):
        return {} if preset == "printed" else {"preset": preset}
    options = {
        name: "0"
        if isinstance(field, Number) and field.zero and is_blank(form[name])
        else form[name]
        for name, (field, _, _) in declared(game.rules).items()
        if name in form
    }
    return options | dict(parse_qsl(form.get("rule", "")))  # a button that sets some of them


def new_rows_in(form: Mapping[str, str], game: AnyGame) -> dict[str, Any]:
    """What is being made up goes in with its own button, with Enter, or as the match starts."""
    rows, pressed = {}, form.get("do")
    for name, (field, _, _) in declared(game.rules).items():
        if isinstance(field, Rows) and isinstance(row := nested(form).get(name), dict):
            texts = (
                key for key, each in declared(field.row).items() if isinstance(each.field, Text)
            )
            is_begun = not all(is_blank(row.get(key)) for key in texts)
            if pressed == "add-row" or (is_begun and pressed in ("save", "start")):
                rows[name] = row
    return rows


def teams_in(form: Mapping[str, str]) -> dict[str, object]:
    """Each player's team is a number from 1, or blank. One with nobody on it keeps its place."""
    if not isinstance(chosen := nested(form).get("team"), dict):
        return {}
    numbers = {player: _TEAM.read(team) for player, team in chosen.items() if team}
    teams = range(1, max(numbers.values(), default=0) + 1)
    return {"teams": [[player for player in numbers if numbers[player] == team] for team in teams]}


def checker_asked_for(game: AnyGame, query: Mapping[str, str]) -> Checker:
    if not game.checker:
        raise NotFound("{game} has no hands to check.", game=game.about.name)
    wants_comparison = Switch(say("Compare")).read(query.get("compare") or False)
    return game.checker.comparing if wants_comparison and game.checker.comparing else game.checker


def with_key_pressed(form: Mapping[str, str]) -> dict[str, str]:
    """With scripts off, a key of a dice or card pad reloads the page, and is typed in here."""
    typed = dict(form.items())
    key, field = typed.pop("key", None), typed.get("into", "")
    if key == "clear":
        return typed | {"hand": "", "against": "", "into": "against"}
    if key is not None:
        words = typed.get(field, "").split()
        suit = SUITS.get(typed.get("suit", ""), "")
        typed[field] = " ".join(words[:-1] if key == "back" else [*words, key + suit])
    return typed
