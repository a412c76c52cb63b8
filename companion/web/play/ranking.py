"""A finished match, best first."""

from typing import NamedTuple

from companion.engine.words import Words
from companion.match.model import Match


class Placed(NamedTuple):
    place: int
    player: int
    feat: Words


class Ranking(NamedTuple):
    rows: list[Placed]
    score_label: Words  # empty if nobody scored
    feat_label: Words  # of the game's first feat; empty if nobody's is worth a mention


def ranking(match: Match) -> Ranking:
    """Place a finished match's players, or its teams. Equals are listed by their feat."""
    game, result = match.game, match.result
    assert result is not None
    key, kind = next(iter(game.feat_kinds.items()), ("", None))
    values = {
        f.player: f.value for f in result.feats if kind and f.key == key and f.value >= kind.least
    }
    places = result.places(game, match.options)
    if result.teams:
        places = {team[0]: min(places[each] for each in team) for team in match.state.teams}
    rows = [
        Placed(place, player, kind.told(values[player]) if kind and player in values else "")
        for player, place in places.items()
    ]
    rows.sort(key=lambda row: (row.place, -values.get(row.player, 0)))
    score_label = game.total_label(match.options) if result.points else ""
    return Ranking(rows, score_label, kind.label if kind and values else "")
