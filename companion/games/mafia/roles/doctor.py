from companion.engine.words import Words, say, who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking


def _why_forbidden(night: Night, target: int) -> Words:
    if night.roles[target] is DOCTOR and not night.options.self_save:
        return say("The Doctor may not save themselves.")
    if target == night.last_picks.get(DOCTOR.key) and not night.options.repeat_save:
        return say("The Doctor may not save the same player two nights running.")
    return ""


def _save(night: Night, target: int | None) -> Night:
    if not target:
        return night
    is_saved = target in night.attacked - night.struck
    told = say("The Doctor saved {target}." if is_saved else "The Doctor watched over {target}.")
    return night.telling(say(told, target=who(target)), safe=night.safe | {target})


DOCTOR: Role = Role(
    key="doctor",
    side="town",
    count=lambda options, players: options.doctor,
    option="doctor",
    waking=Waking(
        order=30,
        call=say("Doctor, open your eyes. Point at someone to save."),
        dismissal=say("Doctor, close your eyes."),
        picks=say("The Doctor picks someone to save."),
        why_forbidden=_why_forbidden,
        effect=_save,
    ),
    title=say("Doctor"),
    one=say("the Doctor"),
    job=say("Each night, save one player. {town_wins}", town_wins=TOWN_WINS),
    about=say("The Doctor stops every attack on one player each night."),
    card="QH",
    card_name=say("a queen"),
    emblem="M18 6h12v12h12v12H30v12H18V30H6V18h12z",
)
