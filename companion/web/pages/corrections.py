"""Putting the sheet right: forms made from the actions' own declarations."""

from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.engine.actions import Action, tag_of
from companion.engine.fields import PerSeat, declared, is_blank
from companion.engine.refusals import BreaksLaterEntry, Forbidden, Illegal, Refusal, Unavailable
from companion.services import matches
from companion.services.reading import read_table
from companion.services.snapshot import Match, Table
from companion.web.errors import status_of
from companion.web.forms import nested
from companion.web.identity import caller, site, token_for
from companion.web.screens import page_view

routes = Blueprint("corrections", __name__)


@routes.route("/t/<code>/fix", methods=["GET", "POST"])
@routes.route("/t/<code>/entries/<id:entry>", methods=["GET", "POST"])
def correct(code: str, entry: int | None = None) -> ResponseReturnValue:
    """With an entry, change that one. Without, adjust a score, move the turn or end the match."""
    table = read_table(code)
    match = _open_match(table)
    if request.method == "GET":
        was = _as_form(match.timeline.find(entry).action) if entry else {}
        return _page(table, match, entry, was)
    try:
        matches.act(code, token_for(code), _action(entry))
    except Refusal as refusal:
        if isinstance(refusal, Unavailable):
            raise
        rewind_to = refusal.entry if isinstance(refusal, BreaksLaterEntry) else None
        page = _page(
            table, match, entry, request.form, problem=refusal.message, rewind_to=rewind_to
        )
        return page, status_of(refusal)
    return redirect(f"/t/{code}", 303)


def _open_match(table: Table) -> Match:
    if not table.may_enter(table.require_phone(token_for(table.code))):
        raise Forbidden("Only the scorekeeper can correct the sheet.")
    if not table.match or table.match.game.secret:
        raise Illegal("There is no scoresheet to correct.")
    return table.match


def _action(entry: int | None) -> dict[str, Any]:
    fields = nested(request.form)
    step, rewind = fields.pop("step", None), fields.pop("rewind", False)
    action = {name: value for name, value in fields.items() if not is_blank(value)}
    if entry is None:
        return action | {"step": step}
    replacement = action if "type" in action else None
    return {"type": "amend", "entry": entry, "action": replacement, "rewind": rewind, "step": step}


def _as_form(action: Action) -> dict[str, str]:
    form = {"type": tag_of(type(action))}
    for name, (field, _, _) in declared(type(action)).items():
        value = getattr(action, name)
        if isinstance(field, PerSeat):
            form |= {f"{name}.{player}": field.each.show(each) for player, each in value.items()}
        elif value is not None:
            form[name] = field.as_typed(value)
    return form


def _page(table: Table, match: Match, entry: int | None, typed: Any, **outcome: object) -> str:
    game = match.game
    kinds = (*game.plays, *game.table_actions) if entry else game.table_actions
    was = entry and match.timeline.find(entry)
    return render_template(
        "match/correct.html",
        view=page_view(table, caller(table), site()),
        entry=entry,
        said=was and table.spell_out(was.state.said),
        kinds={tag_of(kind): kind for kind in kinds if kind.label},
        typed=typed,
        **{"problem": "", "rewind_to": None} | outcome,
    )
