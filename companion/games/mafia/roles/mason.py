from companion.engine.words import all_of, say
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking


def _meet(night: Night, target: int | None) -> Night:
    return night.telling(say("The Masons were {holders}.", holders=all_of(night.holders("mason"))))


MASON = Role(
    key="mason",
    side="town",
    count=lambda options, players: 2 * options.masons,
    option="masons",
    waking=Waking(
        order=1,
        call=say("Masons, open your eyes, and see each other."),
        dismissal=say("Masons, close your eyes."),
        effect=_meet,
        first_night_only=True,
    ),
    circle="mason",
    title=say("Mason"),
    plural=say("Masons"),
    one=say("a Mason"),
    you_are=say("You are a"),
    job=say("You can trust the other Mason. {town_wins}", town_wins=TOWN_WINS),
    about=say("The two Masons are on the town’s side, and know each other."),
    card="8D",
    card_name=say("an eight"),
    emblem="M5 10h38v28H5zM5 19h38M5 29h38M18 10v9M31 10v9M11 19v10M24 19v10M37 19v10"
    "M18 29v9M31 29v9",
)
