from companion.engine.words import say
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.roles.role import MAFIA_WIN, Role
from companion.games.mafia.roles.townsperson import TOWNSPERSON

GODFATHER = Role(
    key="godfather",
    side="mafia",
    count=lambda options, players: options.godfather,
    option="godfather",
    circle=MAFIA.key,
    seen_as=TOWNSPERSON,
    title=say("Godfather"),
    one=say("the Godfather"),
    job=say(
        "You are Mafia, but the Detective sees a Townsperson. {mafia_win}", mafia_win=MAFIA_WIN
    ),
    about=say("The Godfather is one of the Mafia, but the Detective sees a Townsperson."),
    card="AS",
    card_name=say("the ace of spades"),
    emblem="M5 27h38M13 27V8h22v19M13 21h22M24 38l-10-5v10zM24 38l10-5v10z",
)
