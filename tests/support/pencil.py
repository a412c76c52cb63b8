"""A drive added up as its host would on paper, from the rules and not from the app."""

from math import floor


def drive_totals(rounds):
    """Each round maps everyone who was there to their score, or to None if they sat out."""
    totals = dict.fromkeys({player for each in rounds for player in each}, 0)
    for each in rounds:
        scored = [score for score in each.values() if score is not None]
        for player in totals:
            if player not in each:
                totals[player] += min(scored)
            elif each[player] is None:
                totals[player] += floor(sum(scored) / len(scored) + 0.5)
            else:
                totals[player] += each[player]
    return totals
