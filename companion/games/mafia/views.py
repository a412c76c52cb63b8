"""What each viewer may know. Every view starts from the public one, and secrets are added to it."""

from collections.abc import Collection

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from companion.engine.game import Audience
from companion.engine.state import Seats
from companion.engine.words import Spell
from companion.games.mafia import passing
from companion.games.mafia.gate import facilitates, seat_of
from companion.games.mafia.night import finding_of, forbidden_picks
from companion.games.mafia.passing import HandOver
from companion.games.mafia.phases import why_not_begin
from companion.games.mafia.roles import ROLES, WAKING, describe_mix
from companion.games.mafia.state import Phase, Town


class Answer(msgspec.Struct, frozen=True):
    asker: str
    target: int
    finding: str


class Script(msgspec.Struct, frozen=True):
    """The facilitator's place in the night. Every role is called, alive or not."""

    role: str | None
    answer: Answer | None
    say: list[str]
    actors: Seats
    targets: list[int]
    has_begun: bool


class ChapterView(msgspec.Struct, frozen=True):
    title: str
    lines: list[str]


class Promised(msgspec.Struct, frozen=True, kw_only=True):
    phase: Phase
    day: int
    alive: Seats
    candidates: Seats
    votes: dict[int, int | None]
    role: str | None = None
    roles: dict[int, str]
    findings: dict[int, str] = {}


class Shown(Promised, frozen=True, kw_only=True):
    # For everyone
    deal: int
    mix: str
    answered: int | None
    deadline: int | None
    news: str
    prompt: str
    narration: str
    asides: list[str]
    loans: str
    out_of_turn: str
    too_few: bool
    verdict_in: bool
    ballot_is_open: bool
    lent_to: int | None
    without_role: Seats
    shown_roles: dict[int, str]
    may: list[str]  # the actions that the gate and the rules would take from this viewer
    story: list[ChapterView] | UnsetType = UNSET

    # For a player
    seat: int | None = None
    partners: Seats = ()
    mafia_picks: dict[int, int] = {}
    has_answered: bool = False
    choice: int | None = None
    impatient: bool = False
    was_lent_before: bool = False
    limits: list[str] = []
    warnings: dict[int, str] = {}
    sees_all: bool = False

    # For the host, and for a facilitator
    hand_over: HandOver | None = None
    facilitator: bool = False
    roles_left: list[str] = []
    why_not_begin: str = ""
    seen: list[int] = []
    open_votes: dict[int, int | None] = {}
    script: Script | None = None


def view(town: Town, audience: Audience, may: list[str]) -> Shown:
    viewer, phoneless, spell = audience
    shown = _public(town, spell, may)
    if seat := seat_of(town, viewer):
        shown = _for_player(shown, town, seat)
    if facilitates(town, viewer):
        shown = _for_facilitator(shown, town, spell)
    if town.phase == "over":
        return replace(shown, roles=_roles_of(town, town.seats), story=_story(town, spell))
    if viewer.host:
        return replace(shown, hand_over=passing.hand_over(town, viewer, phoneless))
    return shown


def _public(town: Town, spell: Spell, may: list[str]) -> Shown:
    news, prompt = spell(town.news), _prompt(town)
    return Shown(
        phase=town.phase,
        day=town.day,
        alive=town.alive,
        candidates=town.candidates if town.ballot_is_open else (),
        votes=town.closed_votes,
        roles=_roles_of(town, town.revealed),
        deal=town.deals,
        mix=describe_mix(town.mix),
        # Nothing is counted at night: how fast the picks come in would tell.
        answered=None if town.phase == "night" else sum(map(town.has_answered, town.alive)),
        deadline=town.deadline,
        news=news,
        prompt=prompt,
        narration=f"{news} {prompt}".strip(),
        asides=[spell(aside) for aside in town.asides],
        loans=spell(passing.loans(town)),
        out_of_turn=spell(passing.openings(town)),
        too_few=town.too_few,
        verdict_in=town.verdict_in,
        ballot_is_open=town.ballot_is_open,
        lent_to=town.lent_to,
        without_role=town.without_role,
        shown_roles=_roles_of(town, town.revealed),
        may=may,
    )


def _for_player(shown: Shown, town: Town, seat: int) -> Shown:
    role, is_alive = town.roles.get(seat, ""), seat in town.alive
    # Halfway through a swap of roles, one of the Mafia may be about to be something else.
    knows_partners = seat in town.mafia and not town.surplus
    partners = tuple(player for player in town.mafia if knows_partners and player != seat)
    sees_all = town.options.dead_see_all and not is_alive and seat not in town.left
    warnings = forbidden_picks(town, role) if "choose" in shown.may else {}
    return replace(
        shown,
        seat=seat,
        role=role or None,
        roles=_roles_of(town, town.seats if sees_all else {seat, *partners, *town.revealed}),
        findings=town.findings.get(role, {}),
        partners=partners,
        mafia_picks={p: town.picks[p] for p in partners if is_alive and p in town.picks},
        has_answered=town.has_answered(seat),
        choice=(town.picks if town.phase == "night" else town.votes).get(seat),
        impatient=seat in town.impatient,
        was_lent_before=town.had_the_phone.get(seat, 0) > 1,
        limits=sorted(set(warnings.values())),
        warnings=warnings,
        sees_all=sees_all,
    )


def _for_facilitator(shown: Shown, town: Town, spell: Spell) -> Shown:
    return replace(
        shown,
        facilitator=True,
        sees_all=True,
        roles=_roles_of(town, town.seats),
        roles_left=[role for role in ROLES if role in town.roles_left],
        why_not_begin=spell(why_not_begin(town)) if town.is_dealing else "",
        seen=sorted(town.seen),
        open_votes=town.votes,
        script=_script(town) if town.phase == "night" else None,
    )


def _script(town: Town) -> Script:
    order = town.night_roles
    role = next((role for role in order if role not in town.calls), None)
    called = order[: order.index(role)] if role else order
    found = finding_of(town, called[-1]) if called and not town.answer_shown else {}
    forbidden = forbidden_picks(town, role) if role else town.alive
    return Script(
        role=role,
        answer=next((Answer(called[-1], *pair) for pair in found.items()), None),
        say=[
            WAKING[called[-1]].dismissal if called else "Night falls. Everyone, close your eyes.",
            WAKING[role].call if role else "Everyone, open your eyes.",
        ],
        actors=town.living(role) if role else (),
        targets=[player for player in town.alive if player not in forbidden],
        has_begun=bool(town.calls),
    )


def _prompt(town: Town) -> str:
    if town.phase == "over" or town.verdict_in:
        return ""
    if town.too_few:
        return why_not_begin(town)
    if town.phase == "deal":
        return "Look at your role in secret, by holding the button."
    if town.phase == "night":
        ask = "Everyone, choose a player." if town.options.by_app else "Close your eyes."
        return f"Night {town.day} falls. {ask}"
    if town.run_off:
        return "Vote again."
    return f"It is day {town.day}. {_call_to_peek(town)}Talk it over, then vote."


def _call_to_peek(town: Town) -> str:
    """Someone who alone peeked at dawn would stand out. It goes by what the table knows."""
    had_a_night = town.day > 1 or town.options.first_phase == "night"
    known_out = _roles_of(town, town.revealed).values()
    for role in town.night_roles if town.options.by_app and had_a_night else ():
        if WAKING[role].finding and role not in known_out:
            return f"Everyone, peek now, so that {ROLES[role].one} can. "
    return ""


def _roles_of(town: Town, players: Collection[int]) -> dict[int, str]:
    return {p: town.roles[p] for p in town.seats if p in players and p in town.roles}


def _story(town: Town, spell: Spell) -> list[ChapterView]:
    chapters, chapter = [], town.story
    while chapter:
        chapters.append(ChapterView(chapter.title, [spell(line) for line in chapter.lines]))
        chapter = chapter.before
    return chapters[::-1]
