"""Random house rules and actions, made from the declarations alone, so any game can be played."""

from companion.engine import fields
from companion.engine.actions import Report
from companion.engine.cards import DECK, RANKS
from companion.engine.fields import declared
from companion.engine.refusals import Refusal
from tests.support.match import Match


def random_value(field, rng, seats):
    match field:
        case fields.Number():
            sizes = [rng.randint(0, 4), rng.randint(0, 13), 50 * rng.randint(1, 30)]
            return max(
                field.least, min(field.most, rng.choice(sizes) * rng.choice([1, field.step]))
            )
        case fields.Switch():
            return rng.random() < 0.5
        case fields.Choice():
            return rng.choice(list(field.choices))
        case fields.Seat():
            return rng.choice([*seats, len(seats) + 1])
        case fields.SomeSeats():
            return rng.choices([*seats, len(seats) + 1], k=rng.randint(1, 2))
        case fields.PerSeat():
            return {seat: random_value(field.each, rng, seats) for seat in seats}
        case fields.SomeDice():
            return rng.choices([1, 1, 2, 3, 4, 5, 5, 6], k=rng.randint(1, 6))
        case fields.SomeCards():
            return rng.sample(DECK, rng.choice([1, 1, 1, 2, 5]))
        case fields.Rank():
            return rng.choice(RANKS)
        case fields.Text(label="Role"):
            return rng.choice(["mafia", "detective", "doctor", "townsperson", "escort", "pig"])
        case fields.Text():
            return "PIG"
        case fields.Rows():
            return [random_fields(field.row, rng, seats, share=0.5)]
    return rng.randint(1, 6)


def random_fields(struct, rng, seats, share):
    return {
        name: random_value(each.field, rng, seats)
        for name, each in declared(struct).items()
        if each.required or rng.random() < share
    }


def random_match(game, rng):
    while True:
        players = rng.randint(game.about.fewest, game.about.most or 9)
        options = random_fields(game.rules, rng, (), share=0.5)
        if "teams" in options:
            seats, count = rng.sample(range(1, players + 1), players), rng.randint(1, 3)
            options["teams"] = [seats[team::count] for team in range(count)]
        try:
            return Match(game.about.slug, players, first=rng.randint(1, players), **options)
        except Refusal:
            continue


def random_action(match, rng):
    """Mostly the game's own plays, and now and then a correction or someone coming or going."""
    actions = {tag: kind for tag, kind in match.game.actions.items() if kind is not Report}
    weights = [
        0.1 if tag in ("end", "discard", "win") else 10 if kind in match.game.plays else 0.6
        for tag, kind in actions.items()
    ]
    [tag] = rng.choices(list(actions), weights)
    if tag == "amend":
        entry = rng.randint(max(match.timeline.length - 5, 1), match.timeline.length + 1)
        replacement = rng.choice([None, random_action(match, rng)])
        return {"type": tag, "entry": entry, "action": replacement, "rewind": rng.random() < 0.3}
    return {"type": tag, **random_fields(actions[tag], rng, match.state.seats, share=0.6)}
