"""Putting the sheet right: forms made from the actions' own declarations."""

from typing import NamedTuple

from companion.chance import new_secret
from companion.engine.actions import Action, End, Enter, tag_of
from companion.engine.fields import Declared, PerSeat, SomeSeats, declared
from companion.engine.game import Query
from companion.engine.refusals import BreaksLaterEntry, Refusal
from companion.engine.state import Seats
from companion.engine.words import Words
from companion.match.model import Match
from companion.table.model import Table
from companion.web.names import Names, full_names
from companion.web.page import Page


class ActionForm(NamedTuple):
    tag: str
    label: str
    fields: dict[str, Declared]
    players: Seats


class CorrectionPage(Page, frozen=True, kw_only=True):
    template = "match/correct.html"
    code: str
    names: Names
    entry: int | None
    said: Words
    forms: list[ActionForm]
    hidden: dict[str, object]
    typed: Query
    aimed_at: int | None
    may_rewind: bool


def correction_page(
    table: Table,
    match: Match,
    entry: int | None,
    player: int | None,
    sent: Query | None = None,
    refusal: Refusal | None = None,
) -> CorrectionPage:
    """Offer to change an entry, or without one, to adjust a score, the turn or who plays.

    Where each player has a box, the keys start on that of `player`.
    """
    game, moment = match.game, match.timeline.find(entry) if entry else None
    as_entered = _as_typed(action) if moment and (action := game.as_corrected(moment)) else {}
    typed = as_entered if sent is None else sent
    kinds = (*game.plays, *game.table_actions) if entry else game.table_actions
    playing = (moment.earlier if moment else match.state).playing
    forms = [_form(table, kind, playing) for kind in kinds if kind.label and kind is not End]
    if entry:
        forms.sort(key=lambda form: form.tag != typed.get("type"))
    return CorrectionPage(
        code=table.code,
        names=full_names(table),
        entry=entry,
        said=moment.state.said if moment else "",
        forms=[form for form in forms if form.players],
        hidden={"retake": match.retake, "id": new_secret()},
        typed=typed,
        aimed_at=player if player in playing else playing[0],
        problem=refusal.message if refusal else "",
        may_rewind=isinstance(refusal, BreaksLaterEntry),
    )


def _as_typed(action: Action) -> dict[str, str]:
    form = {"type": tag_of(type(action))}
    for name, (field, _, _) in declared(type(action)).items():
        value = getattr(action, name)
        if isinstance(field, PerSeat):
            form |= {f"{name}.{seat}": str(field.each.show(each)) for seat, each in value.items()}
        elif isinstance(field, SomeSeats):
            form |= {f"{name}.{player}": "true" for player in value}
        elif value is not None:
            form[name] = field.as_typed(value)
    return form


def _form(table: Table, kind: type[Action], playing: Seats) -> ActionForm:
    others = tuple(person.id for person in table.people if person.id not in playing)
    fields = {name: each for name, each in declared(kind).items() if name not in kind.unasked}
    return ActionForm(tag_of(kind), kind.label, fields, others if kind is Enter else playing)
