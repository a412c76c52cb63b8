"""The facilitator's night: what to say, what was just entered, and going back a step."""

from itertools import takewhile

import msgspec

from companion.engine.refusals import Illegal
from companion.engine.state import Seats
from companion.engine.words import Words, say
from companion.games.mafia.actions import StepBack
from companion.games.mafia.night import forbidden_picks, resolve, target_of
from companion.games.mafia.state import Town


class Answer(msgspec.Struct, frozen=True):
    asker: str
    target: int
    finding: str | None  # None if they were blocked


class Script(msgspec.Struct, frozen=True):
    """The facilitator's place in the night. Every role is called, alive or not."""

    role: str | None
    answer: Answer | None
    say: list[Words]
    actors: Seats
    targets: list[int]  # none if there is no pick to enter
    is_spent: bool
    is_blocked: bool
    has_begun: bool


def script(town: Town) -> Script:
    wakings, called = town.wakings, _called(town)
    role = next((role for role in wakings if role not in town.calls), None)
    actors = town.woken_by(role) if role else ()
    picks = role and actors and wakings[role].picks and role not in town.spent
    forbidden = forbidden_picks(town, role) if role and picks else town.alive
    return Script(
        role=role,
        answer=None if town.answer_shown else _answer(town),
        say=[
            wakings[called[-1]].dismissal
            if called
            else say("The town sleeps. Keep your eyes closed."),
            wakings[role].call if role else say("Everyone, open your eyes."),
        ],
        actors=actors,
        targets=[player for player in town.alive if player not in forbidden],
        is_spent=role in town.spent,
        is_blocked=actors == (resolve(town).night.blocked,),
        has_begun=bool(town.calls),
    )


def step_back(town: Town, entry: StepBack) -> Town:
    """Go back over a power just entered, to the answer last shown, or else over the last call.

    The powers entered for that call go with it. The table is not told.
    """
    called = _called(town)
    if entry.over_powers and town.powers and town.powers[-1].calls_before == len(town.calls):
        return _unslipped(town.but(powers=town.powers[:-1]), entries=1)
    if not called:
        raise Illegal("The script is at its start.")
    if town.answer_shown and _answer(town):
        return town.but(answer_shown=False)
    calls = {role: target for role, target in town.calls.items() if role != called[-1]}
    powers = tuple(p for p in town.powers if not entry.over_powers or p.calls_before != len(calls))
    earlier = town.but(calls=calls, powers=powers, answer_shown=True)
    return _unslipped(earlier, entries=1 + len(town.powers) - len(powers))


def _unslipped(town: Town, entries: int) -> Town:
    """Or the next Undo would take back those same entries, and seem to do nothing."""
    earlier = town
    for _ in range(entries):
        earlier = earlier.slip.before if earlier.slip else earlier
    is_back_there = (earlier.calls, earlier.powers) == (town.calls, town.powers)
    return town.but(slip=earlier.slip) if is_back_there else town


def _called(town: Town) -> list[str]:
    return list(takewhile(town.calls.__contains__, town.wakings))


def _answer(town: Town) -> Answer | None:
    for role in _called(town)[-1:]:
        if (finding := town.wakings[role].finding) and (target := target_of(town, role)):
            night, counted = resolve(town)
            return Answer(role, target, finding(night, target) if counted[role] else None)
    return None
