"""The facilitator's night: what to say, what was just entered, and going back a step."""

from itertools import takewhile

import msgspec

from companion.engine.refusals import Illegal
from companion.engine.state import Seats
from companion.engine.words import who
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
    say: list[str]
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
            wakings[called[-1]].dismissal if called else "The town sleeps. Keep your eyes closed.",
            wakings[role].call if role else "Everyone, open your eyes.",
        ],
        actors=actors,
        targets=[player for player in town.alive if player not in forbidden],
        is_spent=role in town.spent,
        is_blocked=actors == (resolve(town).night.blocked,),
        has_begun=bool(town.calls),
    )


def call_told(town: Town, role: str) -> str:
    title, target = town.cast[role].plural or town.cast[role].title, town.calls[role]
    if target:
        return f"{title}: {who(target)}."
    return f"{title}: nobody." if town.wakings[role].picks else f"{title}: called."


def step_back(town: Town) -> Town:
    """To the answer that was last shown, or else to the last call. The table is not told."""
    if not (called := _called(town)):
        raise Illegal("The script is at its start.")
    if town.answer_shown and _answer(town):
        return town.but(answer_shown=False)
    calls = {role: target for role, target in town.calls.items() if role != called[-1]}
    town = town.but(calls=calls, answer_shown=True)
    town = town.but(entered=call_told(town, called[-2]) if called[1:] else "")
    # Or the next Undo would take back that same call, and seem to do nothing.
    slip = town.before_slip
    is_that_call = slip and (slip.calls, slip.struck, slip.spared) == (
        calls,
        town.struck,
        town.spared,
    )
    return town.but(before_slip=slip.before_slip) if slip and is_that_call else town


def _called(town: Town) -> list[str]:
    return list(takewhile(town.calls.__contains__, town.wakings))


def _answer(town: Town) -> Answer | None:
    for role in _called(town)[-1:]:
        if (finding := town.wakings[role].finding) and (target := target_of(town, role)):
            night, counted = resolve(town)
            return Answer(role, target, finding(night, target) if counted[role] else None)
    return None
