"""What a card cannot tell of a value that was tapped, and so has to ask."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import dropwhile

from ..dice import Roll
from ..moves import BoxMove, EnterPoints, EnterRoll, PlayerMove, Spot, TransferBox
from ..sheet import Question
from ..text import Text, _
from . import extras, joker, judging
from .card import Card, Entry


@lru_cache(maxsize=256)  # a score leaves the other players' cards as they were
def of(card: Card, player: int, name: str) -> tuple[Question, ...]:
    tapped = [_Tapped(card, spot, player, name) for spot in _unsettled(card)]
    doubtful = [each.spot for each in tapped if extras.can_earn(card) and each.paying_roll]
    unpaid = extras.not_counted_by_hand(card, doubtful) if doubtful else []
    found = []
    for each in tapped:
        question = each.about_the_extra() if each.spot in unpaid else each.about_the_rule()
        found.append(question or each.about_the_win())
    return tuple(filter(None, found))


def _unsettled(card: Card) -> Iterator[Spot]:
    """The entries without dice that may be five alike, where the player has not said."""
    for spot, entry in dropwhile(lambda item: not _opens_the_way(card, item[0]), card.in_order):
        if entry.dice or entry.as_written or entry.wins or card.earned_extra(spot):
            continue
        is_alike = judging.only_roll(card.declaration, spot, entry.points)
        if is_alike or (not entry.was_asked and _follows_the_fifty(card, entry)):
            yield spot


def _opens_the_way(card: Card, spot: Spot) -> bool:
    """Until a box for five alike is filled, that roll earns nothing anywhere else."""
    declaration = card.declaration
    return spot.box == declaration.alike_box or bool(declaration.values[spot.box].winning)


def _follows_the_fifty(card: Card, entry: Entry) -> bool:
    fifties = card.declaration.alike_spots
    return card.holds_the_fifty and all(card.entries[spot].turn < entry.turn for spot in fifties)


class _Tapped:
    def __init__(self, card: Card, spot: Spot, player: int, name: str) -> None:
        self.card, self.spot, self.entry = card, spot, card.entries[spot]
        self.then = card.before(self.entry.turn)
        self.roll = judging.only_roll(card.declaration, spot, self.entry.points)
        self.change = BoxMove(
            player=player, box=spot.box, column=spot.column, was=self.entry.points
        )
        box = card.declaration.spot_name(spot)
        self.words = {"name": name, "box": box, "points": self.entry.points}

    @property
    def paying_roll(self) -> Roll | None:
        """A five alike that would have scored this value here, and earned an extra."""
        for roll in [self.roll] if self.roll else self.card.declaration.alike_rolls:
            verdict = judging.judge(self.then, self.spot, replace(self.entry, dice=roll))
            if verdict.earns_extra and verdict.points == self.entry.points:
                return roll
        return None

    def about_the_extra(self) -> Question:
        times = self.card.declaration.column(self.spot.column).times
        words = self.words | {"extra": self.card.declaration.extra_points * times}
        text = _(
            "Was %(name)s’s %(points)s in %(box)s another 5 of a kind? That earns %(extra)s more.",
            **words,
        )
        assert self.paying_roll
        yes = _("Yes, add %(extra)s", **words), self._as_roll(self.paying_roll)
        return Question(text, (yes, (_("No"), self._as_it_is())))

    def about_the_rule(self) -> Question | None:
        """If the value can only be a roll that belonged elsewhere, or was worth another value."""
        if self.roll is None:
            return None
        offer = joker.offer(self.then, self.roll)
        if not offer.joker or offer.points.get(self.spot) == self.entry.points:
            return None
        answers: list[tuple[Text, PlayerMove]] = []
        if worth := offer.points.get(self.spot):
            answers.append((_("Make it %(points)s", points=worth), self._as_roll(self.roll)))
        else:
            fitting = [spot for spot, points in offer.points.items() if points == self.entry.points]
            answers += [self._moving_to(spot) for spot in fitting if spot not in self.card.entries]
        text = _(
            "%(name)s’s %(points)s in %(box)s can only be five alike. %(rule)s",
            rule=offer.joker,
            **self.words,
        )
        keep = _("Leave it as it is"), self._as_it_is()
        return Question(text, (*answers, keep)) if answers else None

    def about_the_win(self) -> Question | None:
        """Only for a box whose picker has no first roll to offer."""
        if self.roll is None or self.card.declaration.values[self.spot.box].winning:
            return None
        if not judging.judge(self.then, self.spot, Entry(0, self.roll, first_roll=True)).wins:
            return None
        text = _(
            "Did %(name)s’s %(points)s in %(box)s come on the first roll? That wins the game.",
            **self.words,
        )
        yes = _("First roll: wins the game"), replace(self._as_roll(self.roll), first_roll=True)
        return Question(text, (yes, (_("No"), self._as_it_is())))

    def _moving_to(self, spot: Spot) -> tuple[Text, PlayerMove]:
        move = TransferBox(
            **vars(self.change),
            to_player=self.change.player,
            to_box=spot.box,
            to_column=spot.column,
        )
        return _("Move it to %(box)s", box=self.card.declaration.spot_name(spot)), move

    def _as_roll(self, roll: Roll) -> EnterRoll:
        return EnterRoll(**vars(self.change), dice=roll, first_roll=self.entry.first_roll)

    def _as_it_is(self) -> EnterPoints:
        points, first_roll = self.entry.points, self.entry.first_roll
        return EnterPoints(
            **vars(self.change), points=points, first_roll=first_roll, as_written=True
        )
