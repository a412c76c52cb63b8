from companion.engine.state import Ending
from companion.engine.words import say
from companion.games.mafia.roles.role import Role

JESTER_WINS = Ending("jester", say("They got themselves voted out"), say("The Jester wins"))

JESTER = Role(
    key="jester",
    side="alone",
    count=lambda options, players: options.jester,
    option="jester",
    if_voted_out=JESTER_WINS,
    title=say("Jester"),
    one=say("the Jester"),
    job=say("You are on nobody’s side. You win, alone, if the town votes you out."),
    about=say("The Jester wins alone by being voted out, and otherwise loses."),
    card="JK",
    card_name=say("a joker"),
    emblem="M11 41h26v-6H11zM11 35c1-9-1-14-6-15 7-3 12 1 14 6 0-7 2-12 5-16 3 4 5 9 5 16"
    " 2-5 7-9 14-6-5 1-7 6-6 15M24 5v1M4 25v1M44 25v1",
)
