"""Two Mafia matches with one random mix, which differ in what some seats may not know."""

import copy
from typing import NamedTuple

from companion.engine.game import Viewer
from companion.engine.refusals import Refusal
from companion.games.mafia.actions import Deal
from companion.games.mafia.mix import role_mix
from tests.support.match import HOST, Match
from tests.support.town import MORE_ROLES

_CIRCLES = ({"mafia", "godfather", "Thug"}, {"mason"})


class Twins(NamedTuple):
    options: dict
    deals: list
    watched: list
    phases: list  # each with a list of (sender, action, fields) for each match


def twins(rng, facilitator):
    """Seat 1, which hosts if the app facilitates, is always watched."""
    options, size = _random_mix(rng, facilitator)
    matches = [Match("mafia", size, **options) for _ in "ab"]
    roles = rng.sample(role_mix(matches[0].options, size), size)
    deal, watched = dict(enumerate(roles, 1)), [1, *rng.sample(range(2, size + 1), 2)]
    known = {deal[seat] for seat in watched}
    partners = {role for circle in _CIRCLES if circle & known for role in circle}
    fixed = [seat for seat in deal if seat in watched or deal[seat] in partners]
    free = [seat for seat in deal if seat not in fixed]
    other = deal | dict(zip(free, rng.sample([deal[s] for s in free], len(free)), strict=True))
    if other == deal:
        return twins(rng, facilitator)
    for match, dealt in zip(matches, (deal, other), strict=True):
        match.add(Deal(dealt)).do("advance")
    phases = []
    while len(phases) < 5 and (found := _alike(rng, matches, fixed, known)):
        phases.append(found[0])
        matches = found[1]
    if len(phases) < 3:
        return twins(rng, facilitator)
    return Twins(options, [deal, other], watched, phases)


def _random_mix(rng, facilitator):
    own = [
        {"name": "Thug", "side": "mafia"},
        {"name": "Witch", "side": "alone", "wakes": facilitator == "person"},
    ]
    while True:
        options = {name: rng.random() < 0.75 for name in MORE_ROLES} | {
            "facilitator": facilitator,
            "own_roles": rng.sample(own, rng.randint(0, 2)),
            "detective_learns": rng.choice(["role", "side"]),
            "discussion_seconds": rng.choice([0, 60]),
        }
        try:
            Match("mafia", size := rng.randint(9, 12), **options)
        except Refusal:
            continue
        return options, size


def _alike(rng, matches, fixed, known):
    """Entries for this phase, drawn until both matches tell the watched seats the same."""
    for _ in range(300):
        draw = _night if matches[0].state.phase == "night" else _day
        entries = draw(rng, matches, fixed)
        try:
            after = [_played(*pair) for pair in zip(matches, entries, strict=True)]
        except Refusal:
            continue
        facts = [_may_be_known(match.state, known) for match in after]
        if facts[0] == facts[1] and not any(match.winners is not None for match in after):
            return entries, after
    return None


def _played(match, entries):
    match = copy.copy(match)
    for sender, kind, fields in entries:
        match.do(kind, by=Viewer(sender) if sender else HOST, **fields)
    return match


def _may_be_known(town, known):
    looked = (town.findings, town.last_picks.get("detective")) if "detective" in known else ()
    shown = [town.roles[seat] for seat in sorted(town.revealed)]
    return town.alive, shown, looked, town.spent & known


def _night(rng, matches, fixed):
    town = matches[0].state
    targets = [*town.alive, *[None] * 3 * town.options.vigilante]
    if not town.options.by_app:
        return [_calls(rng, match.state) for match in matches]
    shared = [(seat, rng.choice(targets)) for seat in town.alive if seat in fixed]
    nights = []
    for _ in matches:
        *early, last = rng.sample(free := [s for s in town.alive if s not in fixed], len(free))
        second_thoughts = rng.sample(early, rng.randint(0, len(early) // 2))
        own = [(seat, rng.choice(targets)) for seat in (*early, *second_thoughts, last)]
        nights.append([(seat, "choose", {"target": target}) for seat, target in shared + own])
    return nights


def _calls(rng, town):
    entries = [
        (None, "choose", {"role": role, "target": rng.choice([*town.alive, None, None])})
        for role in town.wakings
    ]
    powers = [(None, kind, {"target": rng.choice(town.alive)}) for kind in ("strike", "spare")]
    others = rng.sample(
        [*powers, (None, "back", {}), (None, "answer-shown", {})], rng.randint(0, 2)
    )
    return [*entries, *others, (None, "advance", {})]


def _day(rng, matches, fixed):
    town = matches[0].state
    accused = rng.choice(town.alive)
    votes = [(s, "vote", {"target": accused if s != accused else None}) for s in town.alive]
    closing = [] if town.options.by_app else [(None, "count", {}), (None, "advance", {})]
    return [votes + closing] * 2
