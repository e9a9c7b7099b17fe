"""Best play of a box game found the slow way, from the sheet's own moves alone."""

from functools import cache
from itertools import combinations, product

from rules.moves import EnterRoll


@cache
def falls(count):
    """Each sorted roll with its chance, by counting every way that the dice can fall."""
    chances = {}
    for roll in product(range(1, 7), repeat=count):
        chances[tuple(sorted(roll))] = chances.get(tuple(sorted(roll)), 0) + 6**-count
    return chances


def brute_force(start):
    """The first player's expected final total."""
    known, declaration = {}, start.declaration

    def expected(sheet):
        card = sheet.card(1)
        if not card.open_spots:
            return sheet.total(1)
        scored = frozenset(
            (spot, bool(entry.points) and not declaration.box[spot.box].face)
            for spot, entry in card.entries.items()
        )
        waiting = tuple(card.only_scratch(spot) for spot in declaration.spots)
        key = (scored, waiting, card.sums[1].upper_subtotal)
        if key not in known:
            known[key] = turn(sheet) - sheet.total(1)
        return known[key] + sheet.total(1)

    def turn(sheet):
        @cache
        def written(roll, first):
            moves = [
                EnterRoll(player=1, box=spot.box, dice=roll, first_roll=first)
                for spot in sheet.offer(1, roll, first).points
            ]
            return max(expected(sheet.apply(move)) for move in moves)

        @cache
        def rolled(roll, left):
            keeps = {keep for n in range(declaration.dice) for keep in combinations(roll, n)}
            again = [rolling(keep, left - 1) for keep in keeps] if left else []
            return max([written(roll, left == declaration.rolls - 1), *again])

        @cache
        def rolling(keep, left):
            ways = falls(declaration.dice - len(keep)).items()
            return sum(p * rolled(tuple(sorted(keep + new)), left) for new, p in ways)

        return rolling((), declaration.rolls - 1)

    return expected(start)
