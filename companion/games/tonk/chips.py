"""Chips: who pays for a round, and how to settle up at the end."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from companion.engine.state import Seats
from companion.games.tonk.options import Options


class Payment(NamedTuple):
    payer: int
    payee: int
    amount: int


class RoundResult(NamedTuple):
    winners: Seats
    losers: Seats
    totals: Mapping[int, int] = {}
    tonk: bool = False
    caught: int | None = None  # a beaten knocker

    def times(self, options: Options) -> int:
        return 2 if self.tonk and options.double_tonk else 1


def round_payments(result: RoundResult, options: Options) -> list[Payment]:
    stake, caught = options.stake * result.times(options), result.caught
    if caught and options.caught in ("double-to-lower", "traditional"):
        lower = (p for p, total in result.totals.items() if total <= result.totals[caught])
        payments = [Payment(caught, player, 2 * stake) for player in lower if player != caught]
        others = [p for p in result.losers if p != caught and options.caught == "traditional"]
        return payments + [Payment(*pair, stake) for pair in product(others, result.winners)]
    return [
        Payment(loser, winner, stake * (2 if loser == caught and options.caught == "double" else 1))
        for loser, winner in product(result.losers, result.winners)
    ]


def settle_up(net: Mapping[int, int]) -> list[Payment]:
    """Payments that clear every balance. For four players, no fewer would do.

    >>> settle_up({1: -3, 2: 5, 3: 3, 4: -5})
    [Payment(payer=4, payee=2, amount=5), Payment(payer=1, payee=3, amount=3)]
    """
    owes = {player: -chips for player, chips in net.items() if chips < 0}
    owed = {player: chips for player, chips in net.items() if chips > 0}
    payments = []
    while pairs := [(a, b) for a, b in product(owes, owed) if owes[a] and owed[b]]:
        # A debt that matches a credit clears two people at once.
        payer, payee = max(
            pairs, key=lambda p: (owes[p[0]] == owed[p[1]], min(owes[p[0]], owed[p[1]]))
        )
        amount = min(owes[payer], owed[payee])
        owes[payer] -= amount
        owed[payee] -= amount
        payments.append(Payment(payer, payee, amount))
    return payments
