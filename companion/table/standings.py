"""Wins, streaks and records, tonight and over all time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, tzinfo

from companion.engine.feats import Feat
from companion.table.match import Finished, Match

_NIGHT_ENDS = timedelta(hours=6)


@dataclass
class Record:
    player: int
    played: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    bests: dict[tuple[str, str], Feat] = field(default_factory=dict)  # by game and key


def evening_of(moment: datetime, zone: tzinfo) -> date:
    """An evening runs past midnight, until six in the morning by the phone's clock."""
    return (moment.astimezone(zone) - _NIGHT_ENDS).date()


def places(match: Match) -> dict[int, int]:
    """Of a finished match, best first: winners, then by score, then those who left."""
    result, sign = match.result, 1 if match.game.lowest_wins(match.options) else -1
    assert result is not None

    def merit(player: int) -> tuple[bool, bool, int]:
        has_lost = player not in result.winners
        return has_lost, player in match.state.left, has_lost * sign * result.scores.get(player, 0)

    merits = sorted(map(merit, result.players))
    return {player: merits.index(merit(player)) + 1 for player in sorted(result.players, key=merit)}


def standings(matches: Sequence[Finished]) -> list[Record]:
    """Most wins first. A match that nobody won neither extends a streak nor ends it."""
    records: dict[int, Record] = {}
    for match in sorted(matches, key=lambda each: each.number):
        result = match.result
        for player in result.players:
            record = records.setdefault(player, Record(player))
            record.played += 1
            if result.winners:
                record.wins += player in result.winners
                record.streak = record.streak + 1 if player in result.winners else 0
                record.best_streak = max(record.best_streak, record.streak)
        for feat in result.feats:
            bests, key = records[feat.player].bests, (match.game.about.slug, feat.key)
            if key not in bests or feat.value > bests[key].value:
                bests[key] = feat
    return sorted(records.values(), key=lambda record: (-record.wins, record.played))
