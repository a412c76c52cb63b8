"""Putting the sheet right: a play on its own pad, and anything else on a form of its fields."""

from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from companion.engine.actions import Action, End, Enter, TurnAction, tag_of
from companion.engine.fields import Declared, PerSeat, SomeSeats, declared
from companion.engine.game import NOTHING_TYPED, Query, Viewer
from companion.engine.refusals import BreaksLaterEntry, Refusal
from companion.engine.state import Moment, Seats, State
from companion.engine.words import Words
from companion.match.model import Match
from companion.table.looking import Look
from companion.table.model import Table
from companion.table.parts import Agenda, Preferences, Screens, Showing
from companion.web.jinja import render
from companion.web.links import sites
from companion.web.names import Names, names_at
from companion.web.page import Page
from companion.web.play.replies import LivePage
from companion.web.play.screens import screen_for
from companion.web.play.table_view import Correcting


class Asked(NamedTuple):
    entry: int | None  # without one, the match is adjusted
    url: str  # that the form posts to
    back: str


class ActionForm(NamedTuple):
    tag: str
    label: Words
    fields: dict[str, Declared]
    players: Seats


class AdjustPage(Page, frozen=True, kw_only=True):
    template = "match/adjust.html"
    slug: str
    names: Names
    correcting: Correcting
    forms: list[ActionForm]
    typed: Query


def correction_page(
    table: Table,
    match: Match,
    viewer: Viewer,
    asked: Asked,
    sent: Query,
    refusal: Refusal | None = None,
) -> Page:
    """Offer an entry as it stands, with whatever was `sent` since laid over it."""
    game, moment = match.game, match.timeline.find(asked.entry) if asked.entry else None
    action = game.as_corrected(moment) if moment else None
    typed = {**(_as_typed(action) if action else {}), **sent}
    breaks_later, problem = (
        isinstance(refusal, BreaksLaterEntry),
        refusal.message if refusal else "",
    )
    correcting = Correcting(
        asked.url,
        asked.back,
        said=moment.state.said if moment else "",
        refused={"entry": str(asked.entry), **sent} if breaks_later else NOTHING_TYPED,
        may_shift=breaks_later and "do" not in sent and isinstance(action, TurnAction),
    )
    if moment and isinstance(moment.action, game.plays):
        then, look = _before(table, match, moment), Look("match", match.number)
        screen = screen_for(then, viewer._replace(host=True), look, "play", sites(), typed)
        screen = replace(screen, view=replace(screen.view, correcting=correcting), problem=problem)
        return LivePage(code=table.code, pane="play", screen=Markup(render(screen)), is_live=False)
    playing = (moment.earlier if moment else match.state).playing
    kinds = (kind for kind in game.table_actions if kind.label and kind is not End)
    forms = [form for kind in kinds if (form := _form(table, kind, playing)).players]
    return AdjustPage(
        slug=game.about.slug,
        names=names_at(table),
        correcting=correcting,
        forms=forms,
        typed=typed,
        problem=problem,
    )


def _before(table: Table, match: Match, moment: Moment[State]) -> Table:
    """The table with that match on its screens as it was before an entry, and nothing else."""
    match = match.but(timeline=replace(match.timeline, now=moment.before), result=None)
    table = table.but(screens=Screens(), preferences=Preferences(coaching=False), grants={})
    return table.but(agenda=Agenda(on=(Showing(match.number),))).with_match(match)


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
    return ActionForm(
        tag_of(kind), kind.label, declared(kind), others if kind is Enter else playing
    )
