"""What each viewer may know. Every view starts from the public one, and secrets are added to it."""

from collections.abc import Collection

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from companion.engine.game import Viewer
from companion.engine.state import Seats
from companion.engine.words import Words, joined, say
from companion.games.mafia import passing
from companion.games.mafia.gate import facilitates, seat_of
from companion.games.mafia.mix import describe_mix
from companion.games.mafia.night import finding_so_far, forbidden_picks, powers_told
from companion.games.mafia.passing import HandOver
from companion.games.mafia.phases import why_not_begin
from companion.games.mafia.script import Script, script
from companion.games.mafia.state import Phase, Town
from companion.games.mafia.undoing import votes_at_stake

_DEAL_PROMPTS = {
    "random": say("Look at your role in secret, by holding the button."),
    "codes": say("Look at your role in secret, by holding the button."),
    "scan": say("Show the host your code, to get your role."),
    "by-hand": say("The host is giving out the roles."),
    "cards": say("Look at your card in secret, and show it only to the host."),
}
_DECOYS = say("Every other pick is a decoy, so that nobody stands out.")


class ChapterView(msgspec.Struct, frozen=True):
    title: Words
    lines: list[Words]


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
    mix: Words
    size: int
    vacancies: int
    answered: int | None
    deadline: int | None
    paused_at: int | None  # the seconds on a timer that is not running
    who_picks_what: Words
    may_pick_nobody: bool
    tie_goes_on: bool
    news: Words
    prompt: Words
    narration: Words
    asides: list[Words]
    loans: Words
    out_of_turn: Words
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
    unanswered: int | None = None  # whom they looked into last night, and learned nothing of
    has_answered: bool = False
    pick_is_final: bool = False
    choice: int | None = None
    impatient: bool = False
    was_lent_before: bool = False
    is_spent: bool = False  # their one attack
    limits: list[Words] = []
    warnings: dict[int, Words] = {}
    sees_all: bool = False

    # For the host, and for a facilitator
    hand_over: HandOver | None = None
    facilitator: bool = False
    roles_left: list[str] = []
    why_not_begin: Words = ""
    seen: list[int] = []
    open_votes: dict[int, int | None] = {}
    script: Script | None = None
    must_look_again: bool = False
    undoes: Words = ""
    undoes_a_secret: bool = False
    votes_at_stake: int = 0
    powers: list[Words] = []


def view(town: Town, viewer: Viewer, phoneless: frozenset[int], may: list[str]) -> Shown:
    shown = _public(town, may)
    if seat := seat_of(town, viewer):
        shown = _for_player(shown, town, seat)
    if facilitates(town, viewer):
        shown = _for_facilitator(shown, town)
    if town.phase == "over":
        return replace(shown, roles=_roles_of(town, town.seats), story=_story(town))
    if viewer.host:
        return replace(shown, hand_over=passing.hand_over(town, viewer, phoneless))
    return shown


def _public(town: Town, may: list[str]) -> Shown:
    news, prompt = town.news, _prompt(town)
    return Shown(
        phase=town.phase,
        day=town.day,
        alive=town.alive,
        candidates=town.candidates if town.ballot_is_open else (),
        votes=town.closed_votes,
        roles=_roles_of(town, town.revealed),
        deal=town.deals,
        mix=describe_mix(town.options, town.size),
        size=town.size,
        vacancies=town.vacancies,
        # Nothing is counted at night: how fast the picks come in would tell.
        answered=None if town.phase == "night" else sum(map(town.has_answered, town.alive)),
        deadline=town.timer.deadline if town.timer else None,
        paused_at=town.timer.seconds if town.timer and town.timer.since is None else None,
        who_picks_what=_who_picks_what(town),
        may_pick_nobody=town.may_pick_nobody,
        tie_goes_on=town.tie_goes_on,
        news=news,
        prompt=prompt,
        narration=joined([news, prompt]),
        asides=list(town.asides),
        loans=passing.loans(town),
        out_of_turn=passing.openings(town),
        too_few=bool(town.misfit),
        verdict_in=town.verdict_in,
        ballot_is_open=town.ballot_is_open,
        lent_to=town.lent_to,
        without_role=town.without_role,
        shown_roles=_roles_of(town, town.revealed),
        may=may,
    )


def _for_player(shown: Shown, town: Town, seat: int) -> Shown:
    role, is_alive = town.roles.get(seat, ""), seat in town.alive
    circle, partners = town.cast[role].circle if role else "", partners_of(town, seat)
    call = circle or role
    waking, findings = town.cast[call].waking if role else None, town.findings.get(role, {})
    sees_picks = is_alive and waking and waking.picks
    last_looked_into = town.last_picks.get(role) if waking and waking.finding else None
    sees_all = town.options.dead_see_all and not is_alive and seat not in town.left
    is_spent = role in town.spent
    warnings = forbidden_picks(town, call) if "choose" in shown.may and not is_spent else {}
    return replace(
        shown,
        seat=seat,
        role=role or None,
        roles=_roles_of(town, town.seats if sees_all else {seat, *partners, *town.revealed}),
        findings=findings | finding_so_far(town, seat),
        unanswered=None if last_looked_into in findings else last_looked_into,
        partners=partners,
        mafia_picks={p: pick for p in partners if sees_picks and (pick := town.picks.get(p))},
        has_answered=town.has_answered(seat),
        pick_is_final=town.phase == "night" and seat in town.final,
        choice=(town.picks if town.phase == "night" else town.votes).get(seat),
        impatient=seat in town.impatient,
        was_lent_before=town.had_the_phone.get(seat, 0) > 1,
        is_spent=is_spent,
        limits=list(dict.fromkeys(warnings.values())),
        warnings=warnings,
        sees_all=sees_all,
    )


def partners_of(town: Town, seat: int) -> Seats:
    # Halfway through a swap of roles, one of them may be about to be something else.
    if seat not in town.roles or not (circle := town.role_of(seat).circle) or town.surplus:
        return ()
    others = (player for player in town.seats if player != seat and player in town.roles)
    return tuple(player for player in others if town.role_of(player).circle == circle)


def _for_facilitator(shown: Shown, town: Town) -> Shown:
    return replace(
        shown,
        facilitator=True,
        sees_all=True,
        roles=_roles_of(town, town.seats),
        roles_left=[role for role in town.cast if role in town.roles_left],
        why_not_begin=why_not_begin(town) if town.is_dealing else "",
        seen=sorted(town.seen),
        open_votes=town.votes,
        script=script(town) if town.phase == "night" else None,
        must_look_again=bool(town.redealt - town.seen),
        undoes=town.slip.told if town.slip else "",
        undoes_a_secret=bool(town.slip and town.slip.is_secret),
        votes_at_stake=votes_at_stake(town),
        powers=powers_told(town),
    )


def _who_picks_what(town: Town) -> Words:
    """It goes by the mix, which everyone knows, and so is the same on every phone."""
    if town.phase != "night" or not town.options.by_app:
        return ""
    return joined([*(each.picks for each in town.wakings.values()), _DECOYS])


def _prompt(town: Town) -> Words:
    if town.phase == "over" or town.verdict_in:
        return ""
    if town.misfit:
        return town.misfit
    if town.phase == "deal":
        return _DEAL_PROMPTS[town.options.deal]
    if town.phase == "night":
        ask = say("Everyone, choose a player.") if town.options.by_app else say("Close your eyes.")
        return say("Night {day} falls. {ask}", day=town.day, ask=ask)
    if town.run_off:
        return say("Vote again.")
    return joined(
        [
            say("It is day {day}.", day=town.day),
            _call_to_peek(town),
            say("Talk it over, then vote."),
        ]
    )


def _call_to_peek(town: Town) -> Words:
    """Someone who alone peeked at dawn would stand out. It goes by what the table knows."""
    had_a_night = town.day > 1 or town.options.first_phase == "night"
    answered = town.final & set(town.alive) if town.answers_at_once else set()
    if not (town.options.by_app and had_a_night and town.finder) or answered == set(town.alive):
        return ""
    if answered:
        return say(
            "Everyone on their own phone, peek now, so that {cast} can.", cast=town.finder.one
        )
    return say("Everyone, peek now, so that {cast} can.", cast=town.finder.one)


def _roles_of(town: Town, players: Collection[int]) -> dict[int, str]:
    return {p: town.roles[p] for p in town.seats if p in players and p in town.roles}


def _story(town: Town) -> list[ChapterView]:
    chapters, chapter = [], town.story
    while chapter:
        chapters.append(ChapterView(chapter.title, list(chapter.lines)))
        chapter = chapter.before
    return chapters[::-1]
