"""What each viewer may know. Every view starts from the public one, and secrets are added to it."""

from companion.engine.game import View, Viewer
from companion.games.mafia import passing
from companion.games.mafia.gate import facilitates, seat_of
from companion.games.mafia.night import finding, target_of, why_forbidden
from companion.games.mafia.options import DETECTIVE, DOCTOR, MAFIA, ROLES, describe_mix, role_mix
from companion.games.mafia.phases import why_not_begin
from companion.games.mafia.state import Town

_CALLS = {
    MAFIA: ("Mafia, open your eyes, and point at your victim.", "Mafia, close your eyes."),
    DETECTIVE: ("Detective, open your eyes. Point at a suspect.", "Detective, close your eyes."),
    DOCTOR: ("Doctor, open your eyes. Point at someone to save.", "Doctor, close your eyes."),
}


def view(town: Town, viewer: Viewer) -> View:
    seen = _public(town)
    if seat := seat_of(town, viewer):
        seen |= _for_player(town, seat)
    if facilitates(town, viewer):
        seen |= _for_facilitator(town)
    if town.phase == "over":
        seen |= {"roles": _roles_of(town, town.seats), "story": _story(town)}
    return seen


def _public(town: Town) -> View:
    prompt = _prompt(town)
    return {
        "phase": town.phase,
        "day": town.day,
        "deal": town.deals,
        "mix": describe_mix(role_mix(town.options, len(town.seats))),
        "alive": town.alive,
        "candidates": town.candidates if town.ballot_is_open else (),
        "votes": town.closed_votes,
        # Nothing is counted at night: how fast the picks come in would tell.
        "answered": None if town.phase == "night" else sum(map(town.has_answered, town.alive)),
        "deadline": town.deadline,
        "news": town.news,
        "prompt": prompt,
        "narration": f"{town.news} {prompt}".strip(),
        "asides": town.asides,
        "loans": passing.loans(town),
        "out_of_turn": passing.openings(town),
        "too_few": town.too_few,
        "ballot_is_open": town.ballot_is_open,
        "verdict_in": town.verdict_in,
        "lent_to": town.lent_to,
        "vouched": sorted({player for _, player in town.vouched}),
        "without_role": town.without_role,
        "shown_roles": _roles_of(town, town.revealed),
        "seat": None,
        "facilitator": False,
        "role": None,
        "roles": _roles_of(town, town.revealed),
        "findings": {},
    }


def _for_player(town: Town, seat: int) -> View:
    role, is_alive = town.roles.get(seat), seat in town.alive
    # Halfway through a swap of roles, one of the Mafia may be about to be something else.
    known = {seat, *town.revealed, *(town.mafia if role == MAFIA and not town.surplus else ())}
    if town.options.dead_see_all and not is_alive and seat not in town.left:
        known = set(town.seats)
    pick, accomplices = town.picks.get(seat), town.mafia if role == MAFIA and is_alive else ()
    picks_now = town.phase == "night" and town.options.by_app and is_alive
    faults = {p: why_forbidden(town, role, p) for p in town.alive if role and picks_now}
    return {
        "seat": seat,
        "role": role,
        "roles": _roles_of(town, known),
        "findings": town.findings if role == DETECTIVE else {},
        "has_answered": town.has_answered(seat),
        "choice": pick if town.phase == "night" else town.votes.get(seat),
        "was_lent_before": town.had_the_phone.get(seat, 0) > 1,
        "impatient": seat in town.impatient,
        "limits": sorted(set(faults.values()) - {""}),
        "warnings": {target: fault for target, fault in faults.items() if fault},
        "warning": why_forbidden(town, role, pick) if role and pick else "",
        "mafia_picks": {p: town.picks[p] for p in accomplices if p in town.picks and p != seat},
    }


def _for_facilitator(town: Town) -> View:
    return {
        "facilitator": True,
        "roles": _roles_of(town, town.seats),
        "roles_left": [role for role in ROLES if role in town.roles_left],
        "why_not_begin": why_not_begin(town) if town.phase == "deal" else "",
        "seen": sorted(town.seen),
        "open_votes": town.votes,
        "script": _script(town) if town.phase == "night" else None,
        "can_undo": town.before_slip is not None,
    }


def _script(town: Town) -> View:
    """The facilitator's place in the night. Every role is called, alive or not."""
    order = town.options.night_roles
    role = next((role for role in order if role not in town.calls), None)
    called = order[: order.index(role)] if role else order
    suspect = target_of(town, DETECTIVE)
    just_asked = suspect and called[-1:] == [DETECTIVE] and not town.answer_shown
    return {
        "role": role,
        "answer": {"target": suspect, "is": finding(town, suspect)}
        if suspect and just_asked
        else None,
        "say": [
            _CALLS[called[-1]][1] if called else "Night falls. Everyone, close your eyes.",
            _CALLS[role][0] if role else "Everyone, open your eyes.",
        ],
        "actors": town.living(role) if role else (),
        "targets": [p for p in town.alive if role and not why_forbidden(town, role, p)],
        "calls": town.calls,
    }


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
    peek = "Everyone, peek now, so that the Detective can. " * _finding_may_wait(town)
    return f"It is day {town.day}. {peek}Talk it over, then vote."


def _finding_may_wait(town: Town) -> bool:
    """As far as the table knows. A Detective who alone peeked at dawn would stand out."""
    had_a_night = town.day > 1 or town.options.first_phase == "night"
    is_known_out = DETECTIVE in _roles_of(town, town.revealed).values()
    return town.options.by_app and town.options.detective and had_a_night and not is_known_out


def _roles_of(town: Town, players: frozenset[int] | set[int] | tuple[int, ...]) -> dict[int, str]:
    return {p: town.roles[p] for p in town.seats if p in players and p in town.roles}


def _story(town: Town) -> list[View]:
    chapters, chapter = [], town.story
    while chapter:
        chapters.append({"title": chapter.title, "lines": chapter.lines})
        chapter = chapter.before
    return chapters[::-1]
