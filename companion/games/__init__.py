"""The catalogue. A game is a module here whose `game` keeps the contract of `engine.game`."""

from importlib import import_module

from companion.engine.game import AnyGame
from companion.engine.refusals import NotFound
from companion.engine.text import quoted

_SHELF = (
    "farkle",
    "mafia",
    "beetle",
    "tonk",
    "spoons",
    "scoresheet",
    "ship_captain_crew",
    "poker_dice",
    "pusoy_dos",
    "i_doubt_it",
    "speed",
)

CATALOGUE: dict[str, AnyGame] = {
    game.about.slug: game for game in (import_module(f"{__name__}.{name}").game for name in _SHELF)
}
ANY_OTHER = CATALOGUE["scoresheet"]  # paper, for a game that is not on the shelf


def find_game(slug: object) -> AnyGame:
    if not isinstance(slug, str) or slug not in CATALOGUE:
        raise NotFound(
            "There is no game {slug}. The shelf has {games}.",
            slug=quoted(slug),
            games=", ".join(CATALOGUE),
        )
    return CATALOGUE[slug]
