"""The facilitator's Undo: what it would take back, and taking it back."""

from companion.engine.actions import Action, Undo
from companion.engine.refusals import Illegal
from companion.engine.words import Words, joined, say, who
from companion.games.mafia.actions import (
    Advance,
    Assign,
    Choose,
    Count,
    Depart,
    Eliminate,
    Finish,
    ShowOfHands,
    Spare,
    Strike,
    TakeBack,
    Tie,
    Vote,
)
from companion.games.mafia.state import Slip, Town


def noting_slip(before: Town, action: Action, after: Town) -> Town:
    """Remember an entry for Undo, if it is a facilitator's."""
    if before.options.by_app:
        return after
    match action:
        case Choose():
            told = _call_told(after, action)
            slip = Slip(
                before,
                joined([after.said, told], ". "),
                is_secret=True,
            )
        case Strike(target=target) | Spare(target=target):
            is_struck = isinstance(action, Strike)
            slip = Slip(
                before,
                say(
                    "{target} is struck at dawn" if is_struck else "{target} is spared at dawn",
                    target=who(target),
                ),
                is_secret=True,
            )
        case Vote(by_facilitator=True, player=int(voter)):
            slip = Slip(
                before, say("{voter}’s vote was entered", voter=who(voter)), is_secret=False
            )
        case Assign() | Count() | Tie() | Eliminate() | ShowOfHands() | Advance() | Finish():
            slip = Slip(before, after.said, is_secret=False)
        case Depart(fresh_deal=None):  # people may have seen the roles of a fresh deal
            slip = Slip(before, after.said, is_secret=False)
        case _:
            return after
    return after.but(slip=slip)


def votes_at_stake(town: Town) -> int:
    """How many that players have cast themselves an Undo would lose."""
    return len(town.own_votes) if town.slip and town.slip.before.ballot != town.ballot else 0


def take_back(town: Town, entry: Undo) -> Town:
    """Undo the facilitator's last entry, keeping what players did on their own phones since."""
    if not town.slip:
        raise Illegal("There is nothing to take back.")
    earlier = town.slip.before
    reopens_ballot = entry == TakeBack(keeps_votes=True) and town.verdict_in
    if earlier.ballot == town.ballot and not reopens_ballot:
        overruled = {
            p for p, choice in town.own_votes.items() if earlier.own_votes.get(p, 0) != choice
        }
        entered = {p: choice for p, choice in earlier.entered_votes.items() if p not in overruled}
        earlier = earlier.but(own_votes=town.own_votes, entered_votes=entered)
        earlier = earlier if town.verdict_in else earlier.but(timer=town.timer)
    seen = frozenset(p for p in town.seen if earlier.roles.get(p) == town.roles.get(p))
    earlier = earlier.but(
        serial=town.serial + 1,
        seen=seen,
        lent_to=None,
        covered=False,
        # Where the phone has been cannot be taken back.
        borrowers=town.borrowers,
        out_of_turn=town.out_of_turn,
        out_of_turn_before=town.out_of_turn_before,
    )
    earlier = earlier.saying("The facilitator took back the last entry")
    return earlier.saying("Every role had been shown") if town.outcome else earlier


def _call_told(town: Town, entry: Choose) -> Words:
    role = town.call_for(entry.role) or ""
    title = town.cast[role].plural or town.cast[role].title
    if entry.target:
        return say("{title}: {target}", title=title, target=who(entry.target))
    return (
        say("{title}: nobody", title=title)
        if town.wakings[role].picks
        else say("{title}: called", title=title)
    )
