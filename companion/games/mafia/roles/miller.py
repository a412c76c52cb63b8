from companion.engine.words import say
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.roles.role import TOWN_WINS, Role

MILLER = Role(
    key="miller",
    side="town",
    count=lambda options, players: options.miller,
    option="miller",
    seen_as=MAFIA,
    title=say("Miller"),
    one=say("the Miller"),
    job=say("You are innocent, but the Detective sees Mafia. {town_wins}", town_wins=TOWN_WINS),
    about=say("The Miller is on the town’s side, but the Detective sees Mafia."),
    card="2S",
    card_name=say("a two"),
    emblem="M24 18V3h7v10zM24 18h15v7H29zM24 18v15h-7V23zM24 18H9v-7h10zM17 37l-2 8h18l-3-16",
)
