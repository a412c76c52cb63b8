from companion.engine.words import say, who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking


def _why_forbidden(night: Night, target: int) -> str:
    if night.roles[target] is DOCTOR and not night.options.self_save:
        return "The Doctor may not save themselves."
    if target == night.last_picks.get(DOCTOR.key) and not night.options.repeat_save:
        return "The Doctor may not save the same player two nights running."
    return ""


def _save(night: Night, target: int | None) -> Night:
    if not target:
        return night
    did = "saved" if target in night.attacked - night.struck else "watched over"
    return night.telling(
        say("The Doctor {did} {target}.", did=did, target=who(target)), safe=night.safe | {target}
    )


DOCTOR: Role = Role(
    key="doctor",
    side="town",
    count=lambda options, players: options.doctor,
    option="doctor",
    waking=Waking(
        order=30,
        call="Doctor, open your eyes. Point at someone to save.",
        dismissal="Doctor, close your eyes.",
        picks="The Doctor picks someone to save.",
        why_forbidden=_why_forbidden,
        effect=_save,
    ),
    title="Doctor",
    one="the Doctor",
    job=say("Each night, save one player. {town_wins}", town_wins=TOWN_WINS),
    about="The Doctor stops every attack on one player each night.",
    card="QH",
    card_name="a queen",
    emblem="M18 6h12v12h12v12H30v12H18V30H6V18h12z",
)
