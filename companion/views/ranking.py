"""A finished match, best first."""

from typing import NamedTuple

from companion.engine.game import AnyGame
from companion.table.match import Match
from companion.table.standings import places


class Placed(NamedTuple):
    place: int
    player: int
    feat: str


class Ranking(NamedTuple):
    rows: list[Placed]
    score_label: str  # empty if nobody scored
    feat_label: str  # of the game's first feat; empty if nobody's is worth a mention


def ranking(match: Match) -> Ranking:
    """Those who share a place are listed by their feat."""
    game, result = match.game, match.result
    assert result is not None
    key, label = next(iter(game.feat_labels.items()), ("", ""))
    feats = {f.player: f for f in result.feats if f.key == key and is_notable(game, key, f.value)}
    rows = [
        Placed(place, player, feats[player].text if player in feats else "")
        for player, place in places(result, lowest_wins=game.lowest_wins(match.options)).items()
    ]
    rows.sort(key=lambda row: (row.place, -feats[row.player].value if row.feat else 0))
    score_label = game.total_label(match.options) if result.points else ""
    return Ranking(rows, score_label, label if feats else "")


def is_notable(game: AnyGame, key: str, value: int) -> bool:
    return value >= game.least_feats.get(key, 1)
