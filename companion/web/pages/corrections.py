"""Putting the sheet right: forms made from the actions' own declarations."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.engine.actions import Action, Enter, TurnAction, tag_of
from companion.engine.fields import PerSeat, declared, is_blank
from companion.engine.game import View
from companion.engine.refusals import BreaksLaterEntry, Refusal, Unavailable
from companion.engine.state import Seats
from companion.services import matches
from companion.services.reading import read_table
from companion.services.snapshot import Match, Table
from companion.services.tokens import new_secret
from companion.web.errors import status_of
from companion.web.forms import nested
from companion.web.identity import token_for
from companion.web.live.screens import names_at

routes = Blueprint("corrections", __name__)


@routes.route("/t/<code>/fix", methods=["GET", "POST"])
@routes.route("/t/<code>/entries/<id:entry>", methods=["GET", "POST"])
def correct(code: str, entry: int | None = None) -> ResponseReturnValue:
    """With an entry, change that one. Without, adjust a score, move the turn or end the match."""
    table = read_table(code)
    match = matches.sheet_to_correct(table, token_for(code))
    if request.method == "GET":
        was = _as_form(match.timeline.find(entry).action) if entry else {}
        return _page(table, match, entry, was)
    try:
        matches.act(code, token_for(code), _action(entry))
    except Refusal as refusal:
        # A form from an earlier match must not be offered again, aimed at this one.
        is_for_this_match = request.form.get("match", str(match.number)) == str(match.number)
        if isinstance(refusal, Unavailable) or not is_for_this_match:
            raise
        rewind_to = refusal.entry if isinstance(refusal, BreaksLaterEntry) else None
        page = _page(
            table, match, entry, request.form, problem=refusal.message, rewind_to=rewind_to
        )
        return page, status_of(refusal)
    return redirect(f"/t/{code}", 303)


def _action(entry: int | None) -> dict[str, Any]:
    fields = nested(request.form)
    ordering = {name: fields.pop(name, None) for name in ("step", "id")}
    rewind, _ = fields.pop("rewind", False), fields.pop("match", None)
    action = {name: value for name, value in fields.items() if not is_blank(value)}
    if entry is None:
        return action | ordering
    replacement = action if "type" in action else None
    return {"type": "amend", "entry": entry, "action": replacement, "rewind": rewind} | ordering


def _as_form(action: Action) -> dict[str, str]:
    form = {"type": tag_of(type(action))}
    for name, (field, _, _) in declared(type(action)).items():
        value = getattr(action, name)
        if isinstance(field, PerSeat):
            form |= {f"{name}.{player}": field.each.show(each) for player, each in value.items()}
        elif value is not None:
            form[name] = field.as_typed(value)
    return form


def _offered(table: Table, kind: type[Action], playing: Seats) -> View:
    """One action's form. Whose turn it was is the log's to say, and is not asked."""
    others = [person.id for person in table.people if person.id not in playing]
    fields = dict(declared(kind))
    if issubclass(kind, TurnAction):
        del fields["player"]
    players = others if kind is Enter else playing
    return {"tag": tag_of(kind), "label": kind.label, "fields": fields, "players": players}


def _page(
    table: Table,
    match: Match,
    entry: int | None,
    typed: Mapping[str, str],
    problem: str = "",
    rewind_to: int | None = None,
) -> str:
    game = match.game
    kinds = (*game.plays, *game.table_actions) if entry else game.table_actions
    moment = match.timeline.find(entry) if entry else None
    playing = (moment.earlier if moment else match.state).playing
    forms = [_offered(table, kind, playing) for kind in kinds if kind.label]
    if entry:
        forms.sort(key=lambda form: form["tag"] != typed.get("type"))
    return render_template(
        "match/correct.html",
        code=table.code,
        names=names_at(table),
        entry=entry,
        said=moment and table.spell_out(moment.state.said),
        forms=[form for form in forms if form["players"]],
        hidden={"match": match.number, "step": match.step, "id": new_secret()},
        typed=typed,
        problem=problem,
        rewind_to=rewind_to,
    )
