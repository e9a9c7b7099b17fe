"""Games made of random moves of every kind, legal or not."""

import contextlib

from rules.errors import Refusal
from rules.farkle.sheet import FarkleSheet
from rules.options import Amount, OneOf
from tests import games


def random_turn(rng, sheet, player):
    lines, entry = (
        sheet.account(player).lines,
        rng.choice([0, 0, 300, 650, 2000, "111,5", "223344,1"]),
    )
    if not lines or rng.random() < 0.7:
        return games.bank(entry, player)
    turn = rng.randrange(len(lines))
    where = {"player": player, "turn": turn + 1, "was": lines[turn].points}
    moved = {"to_player": rng.choice(sheet.players).id, **where}
    return rng.choice([games.bank(entry, **where), {"clear": True, **where}, moved])


def random_entry(rng, sheet, player):
    if isinstance(sheet, FarkleSheet):
        return random_turn(rng, sheet, player)
    declaration = sheet.declaration
    spot = rng.choice(
        rng.choice([sheet.card(player).open_spots or declaration.spots, declaration.spots])
    )
    where = {"player": player, "column": spot.column, "was": sheet.card(player).points(spot)}
    dice = "".join(rng.choices(rng.choice(["123456", "34", "5"]), k=declaration.dice))
    said = {"first_roll": rng.random() < 0.3} if declaration.heeds_first_roll else {}
    to, to_player = rng.choice([spot, rng.choice(declaration.spots)]), rng.choice(sheet.players).id
    return rng.choice(
        [
            {"box": spot.box, "to_player": to_player, "to_box": to.box, "to_column": to.column}
            | where,
            games.box(
                spot.box, rng.choice([0, *declaration.values[spot.box].legal()]), **where, **said
            ),
            games.box(spot.box, dice, **where, **said),
            games.box(spot.box, dice, **where),
            games.clear(spot.box, **where),
            games.extra(rng.choice([1, 1, -1]), player, column=spot.column),
            {"player": player, "saved_rolls": rng.choice([2, -1])},
        ]
    )


def random_value(rng, option):
    if isinstance(option, OneOf):
        return rng.choice(option.choices).value
    if isinstance(option, Amount):
        return rng.choice([option.default, 500, 3000])
    return rng.random() < 0.7


def random_move(rng, document):
    sheet, luck = document.sheet, rng.random()
    if luck < 0.1 and document.standing:
        return {"undo": document.standing[-1].move.id}
    if luck < 0.15:
        seats = [(id, rng.choice(["", "Ada"]), "out")[: rng.choice([2, 2, 3])] for id in (1, 2, 3)]
        options = {option.key: random_value(rng, option) for option in sheet.game.options}
        return games.setup(*rng.sample(seats, rng.randint(1, 3)), **options)
    if luck < 0.16:
        return {"end": not sheet.ended}
    return random_entry(rng, sheet, rng.choice(sheet.players).id)


def played(rng, game, tries, opening=()):
    """The document after each move that was not refused."""
    documents = [games.document(*opening, game=game)]
    for number in range(tries):
        with contextlib.suppress(Refusal):
            fields = random_move(rng, documents[-1]) | {"id": f"m{number}"}
            documents.append(documents[-1].play(games.move(fields, documents[-1].sheet)))
    return documents


def summary(sheet):
    return sheet.setup, sheet.next_player, [sheet.report(player.id) for player in sheet.players]
