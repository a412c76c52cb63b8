"""The host's phone going round: who is next, covering it, and opening it on a seat."""

import msgspec

from companion.engine.game import Viewer
from companion.engine.refusals import Illegal
from companion.engine.words import Words, listed, say, who
from companion.games.mafia.actions import Cover, Lend
from companion.games.mafia.state import THE_HOST, Town

_LOANS_TOLD = 3


class HandOver(msgspec.Struct, frozen=True):
    """For the host's phone. All of it can be seen by watching the phone go round."""

    lent: bool
    is_passed: bool
    covered: bool
    holder: int  # whom the covered screen names
    in_turn: bool
    then: list[int]
    next_player: int | None
    may_lend_to: list[int]
    by_code: bool  # whether the holder is shown a code, and the phone stays with the host


def queue(town: Town, host: Viewer, phoneless: frozenset[int]) -> list[int]:
    """Who gets the phone in this phase, next first. Whoever puts off an answer goes to the back."""
    shows_roles = town.is_dealing and not town.options.on_cards
    is_asking = shows_roles or town.ballot_is_open or town.options.by_app
    waiting = [p for p in town.alive if is_asking and p in town.roles and not town.has_answered(p)]
    sharing = [p for p in waiting if p in phoneless | town.borrowers and p != host.player]
    owed = [*sharing, THE_HOST] if host.player in waiting else sharing
    owed.sort(key=lambda holder: town.holders.index(holder) if holder in town.holders else -1)
    return owed if THE_HOST in owed else [*owed, THE_HOST]


def whose_code(town: Town, host: Viewer, phoneless: frozenset[int]) -> int | None:
    """Codes go strictly in turn, so that no seat is opened without the table being told."""
    is_showing = town.options.deal == "codes" and town.is_dealing and town.covered
    if not (host.host and is_showing and town.handing_to is None):
        return None
    return queue(town, host, phoneless)[0] or None


def is_passed(town: Town, viewer: Viewer, phoneless: frozenset[int]) -> bool:
    """Whether this phone is lent, or is the only one that the living have between them."""
    is_the_only_one = set(town.alive) <= {viewer.player, *phoneless, *town.borrowers}
    return viewer.host and (bool(town.lent_to) or is_the_only_one)


def why_not_lend(town: Town, player: int, host: Viewer, phoneless: frozenset[int]) -> Words:
    """A host who plays could otherwise read the role of someone who is not there to object."""
    is_theirs = player in phoneless | town.borrowers or town.is_vouched_for(player, host.player)
    if town.options.by_app and not is_theirs:
        return say("{player} has a phone. If it died, a player must vouch.", player=who(player))
    return ""


def why_not_open(town: Town, player: int) -> Words:
    if player not in town.alive:
        return say("{player} is out of the game.", player=who(player))
    if player not in town.roles:
        return say("{player} has no role yet.", player=who(player))
    if town.phase == "deal" and town.options.by_app and player in town.seen:
        return say(
            "{player} has seen their role, and can look again on their next turn.",
            player=who(player),
        )
    return ""


def cover(town: Town, entry: Cover) -> Town:
    if entry.player and (fault := why_not_open(town, entry.player)):
        raise Illegal(fault)
    if not town.host_is_away:
        town = _held_by(town, THE_HOST)
    return town.but(covered=True, handing_to=THE_HOST if entry.host else entry.player)


def open_seat(town: Town, entry: Lend) -> Town:
    player = entry.player
    if player is None:
        if not town.host_is_away:
            raise Illegal("The phone is already with the host.")
    elif fault := why_not_open(town, player):
        raise Illegal(fault)
    else:
        loans = dict(town.had_the_phone)
        loans[player] = loans.pop(player, 0) + 1
        town = _held_by(town, player).but(had_the_phone=loans, borrowers=town.borrowers | {player})
        town = town.saying("The host’s phone was passed to {player}", player=who(player))
    if entry.out_of_turn:
        seat = player or THE_HOST
        town = town.but(out_of_turn=(*town.out_of_turn, seat)).saying(_opened((seat,)))
    return town.but(lent_to=player, covered=False, handing_to=None)


def hand_over(town: Town, host: Viewer, phoneless: frozenset[int]) -> HandOver:
    order = queue(town, host, phoneless)
    may_lend_to = [
        player
        for player in town.alive
        if player != host.player
        and not why_not_open(town, player)
        and not why_not_lend(town, player, host, phoneless)
    ]
    holder = next((each for each in (*may_lend_to, THE_HOST) if each == town.handing_to), order[0])
    return HandOver(
        lent=town.host_is_away and not town.covered,
        is_passed=is_passed(town, host, phoneless),
        covered=town.covered,
        holder=holder,
        in_turn=holder == order[0],
        then=[other for other in order if other != holder],
        next_player=next((other for other in order if other != THE_HOST), None),
        may_lend_to=may_lend_to,
        by_code=bool(whose_code(town, host, phoneless)),
    )


def loans(town: Town) -> Words:
    latest = list(town.had_the_phone.items())[-_LOANS_TOLD:]
    holders = [_how_often(who(player), times) for player, times in latest]
    return (
        say("The host’s phone was passed to {holders}", holders=listed(holders)) if holders else ""
    )


def openings(town: Town) -> Words:
    seats = town.out_of_turn_before + town.out_of_turn
    return _opened(seats) if seats else ""


def _opened(seats: tuple[int, ...]) -> Words:
    named = [
        _how_often(
            say("{player}’s seat", player=who(seat)) if seat else say("the host’s seat"),
            seats.count(seat),
        )
        for seat in dict.fromkeys(seats)
    ]
    return say("The phone was opened out of turn on {named}", named=listed(named))


def _how_often(what: Words, times: int) -> Words:
    return say("{what} ({times} times)", what=what, times=times) if times > 1 else what


def _held_by(town: Town, holder: int) -> Town:
    return town.but(holders=(*(other for other in town.holders if other != holder), holder))
