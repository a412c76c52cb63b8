from companion.engine.words import say
from companion.games.mafia.roles.role import TOWN_WINS, Role

TOWNSPERSON = Role(
    key="townsperson",
    side="town",
    count=None,
    title=say("Townsperson"),
    plural=say("Townspeople"),
    one=say("a Townsperson"),
    you_are=say("You are a"),
    job=say("Listen, argue and vote. {town_wins}", town_wins=TOWN_WINS),
    about=say("The Townspeople have only their wits and their votes."),
    card="7C",
    card_name=say("any other number"),
    emblem="M5 24 24 7l19 17M10 21v21h28V21M20 42V30h8v12",
)
