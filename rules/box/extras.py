"""The extra 5 of a kind: when it pays, when it may be counted, and when to ask first."""

from collections.abc import Collection
from dataclasses import replace

from ..dice import Roll, all_alike
from ..errors import Illegal
from ..moves import Spot
from ..sheet import Answer, Doubt
from ..text import Text, _, ngettext
from .card import Card, Entry, Extra

NAME = _("Extra 5 of a kind")


def can_earn(card: Card) -> bool:
    room = len(card.extras) < card.declaration.most_extras
    return bool(card.declaration.extra_points) and card.holds_the_fifty and room


def pays(card: Card, roll: Roll) -> bool:
    """Whether this roll earns an extra, in whichever box the Joker rule lets it go."""
    if not (all_alike(roll) and can_earn(card)):
        return False
    if card.declaration.extras_only_in_own_box:  # where it must go, if it can
        return any(card.declaration.box[spot.box].face == roll[0] for spot in card.open_spots)
    return True


def pays_in(card: Card, roll: Roll, spot: Spot) -> bool:
    in_own_box = card.declaration.box[spot.box].face == roll[0]
    return pays(card, roll) and (in_own_box or not card.declaration.extras_only_in_own_box)


def obstacle(card: Card, column: int) -> Illegal | None:
    """What forbids counting one more by hand."""
    if not card.declaration.extra_points:
        return Illegal("extras_off", _("These rules pay no bonus for an extra 5 of a kind."))
    if not (card.holds_the_fifty or card.declaration.alike_box_is_usual):
        box = card.declaration.box_names[card.declaration.alike_box]
        return Illegal("no_fifty", _("An extra counts only once %(box)s has scored.", box=box))
    if not card.holds_the_fifty:
        text = ngettext(
            "An extra 5 of a kind counts only while the 5 of a kind box holds 50.",
            "An extra 5 of a kind counts only while all the 5 of a kind boxes hold 50.",
            len(card.declaration.alike_spots),
        )
        return Illegal("no_fifty", text)
    if card.sums[column].extras >= (most := card.declaration.most_extras_in(column)):
        text = ngettext(
            "A column has room for %(count)s extra at most.",
            "A column has room for %(count)s extras at most.",
            most,
        )
    elif len(card.extras) >= card.room_for_extras:
        text = _("Each extra 5 of a kind takes a turn. Fill a box before counting another.")
    else:
        return None
    return Illegal("too_many_extras", text)


def add(card: Card, column: int, spot: Spot | None = None) -> Card:
    return replace(card, extras=(*card.extras, Extra(column, spot, len(card.entries))))


def remove(card: Card, column: int) -> Card:
    found = [i for i, extra in enumerate(card.extras) if extra.column == column]
    if not found:
        raise Illegal("no_extras", _("There is no extra 5 of a kind to take away."))
    # One counted by hand is the likelier slip, so it goes before one that a roll earned.
    last = max(found, key=lambda i: (card.extras[i].spot is None, i))
    return replace(card, extras=card.extras[:last] + card.extras[last + 1 :])


def warning(card: Card, spot: Spot) -> Text | None:
    """What changing this entry would do to the extras."""
    counted = len(card.counted_extras)
    if counted and spot.box == card.declaration.alike_box:
        if not card.declaration.alike_box_is_usual:
            return _("Without this score, the extras stop counting until it comes back.")
        return ngettext(
            "Without this 50, the extra 5 of a kind stops counting. "
            "It is kept, and counts again if the 50 comes back.",
            "Without this 50, the %(count)s extra 5 of a kinds stop counting. "
            "They are kept, and count again if the 50 comes back.",
            counted,
        )
    if card.earned_extra(spot):
        return _("This roll earned an extra 5 of a kind. Changing the box takes that back too.")
    if counted and len(card.clear(spot).counted_extras) < counted:
        return _("Each extra 5 of a kind takes a turn, so one stops counting while this is empty.")
    return None


def doubt_about_counting(card: Card) -> Doubt | None:
    if card.earned_extra(card.in_order[-1][0]):
        question = _("The last roll’s bonus was added by itself. Is this another 5 of a kind?")
    elif _by_hand(card) >= _turns_that_fit(card) + _next_turn_fits(card):
        question = _("The boxes filled since the 50 do not show another five alike. Count it?")
        if not card.declaration.alike_box_is_usual:
            question = _("The latest boxes do not show another five alike. Count it?")
    else:
        return None
    return Doubt(question, (Answer(_("Yes, count it")),))


def is_counted_by_hand(card: Card) -> bool:
    """Whether an extra that was counted by hand has no entry yet that it could be for."""
    return card.holds_the_fifty and _by_hand(card) > _turns_that_fit(card)


ALREADY_COUNTED = Doubt(
    _("An extra 5 of a kind is already counted for this turn. Was it for this roll?"),
    (
        Answer(_("Yes, fill the box only"), {"paid": True, "as_written": True}),
        Answer(_("No, count another")),
    ),
)


def not_counted_by_hand(card: Card, doubtful: Collection[Spot]) -> list[Spot]:
    """Those of these entries that no extra was probably counted for by hand."""
    if not _by_hand(card):
        return list(doubtful)
    turn_of = {spot: turn for turn, (spot, _entry) in enumerate(card.in_order, 1)}
    left = []
    for column in card.declaration.column_numbers:
        unpaid = {
            turn_of[spot]: spot in doubtful
            for spot, entry in _since_the_fifty(card)
            if spot.column == column
            and (spot in doubtful or _could_be_alike(card, spot, entry))
            and not card.earned_extra(spot)
        }
        for extra in card.extras:
            if extra == Extra(column):
                unpaid.pop(_counted_for(extra, unpaid), None)
        left += [spot for spot in doubtful if unpaid.get(turn_of[spot])]
    return left


def _counted_for(extra: Extra, unpaid: dict[int, bool]) -> int:
    """The turn that an extra was most likely counted for by hand.

    `unpaid` has the turns that could be five alike, and whether each is in doubt.
    """
    certain = [turn for turn, must in unpaid.items() if must and turn <= extra.turn]
    if certain:
        return certain[-1]
    return extra.turn if extra.turn in unpaid else extra.turn + 1


def _since_the_fifty(card: Card) -> list[tuple[Spot, Entry]]:
    last = max(card.entries[spot].turn for spot in card.declaration.alike_spots)
    return [(spot, entry) for spot, entry in card.in_order if entry.turn > last]


def _by_hand(card: Card) -> int:
    return sum(extra.spot is None for extra in card.extras)


def _turns_that_fit(card: Card) -> int:
    """Entries since the 50 that could be five alike, and have not earned their bonus."""
    return sum(
        _could_be_alike(card, spot, entry) and not card.earned_extra(spot)
        for spot, entry in _since_the_fifty(card)
    )


def _next_turn_fits(card: Card) -> bool:
    if card.declaration.extras_only_in_own_box:
        return any(card.declaration.box[spot.box].face for spot in card.open_spots)
    return bool(card.open_spots)


def _could_be_alike(card: Card, spot: Spot, entry: Entry) -> bool:
    """Whether the entry could be five alike that earns an extra."""
    box = card.declaration.box[spot.box]
    best = card.declaration.values[spot.box].best
    if card.declaration.extras_only_in_own_box:
        return bool(box.face) and entry.points == best
    if entry.dice:
        return all_alike(entry.dice)
    return entry.points in {0, best, *map(box.score, card.declaration.alike_rolls)}
