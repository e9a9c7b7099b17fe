"""The coach and the computer player of a box game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import text
from rules.box import judging
from rules.box.card import Entry, empty_card
from rules.box.sheet import BoxSheet
from rules.dice import Roll
from rules.errors import Malformed
from rules.moves import EnterPoints, EnterRoll, PlayerMove, Throw
from rules.players import Player

from ...sheet.box.dice import placings
from ...sheet.tapped import Asked, Tapped, read_asked, spell_rolls
from .. import solutions
from ..interface import Advice, Baseline, Choice, Coach, Question, Seen, Written
from ..solutions import NotReady, RuleSet
from ..tips import SHOWN, Tip, verdict
from .outlook import Outlook, Play, outlook_for

_ROUNDING = 1e-6  # points


class BoxCoach(Coach[BoxSheet]):
    counts_by_turn = False
    hand_template = "coach/box/hand.html"
    blind_spot = text._(
        "With real dice it sees the box that was chosen, but which dice were kept "
        "only if you tapped “Keep these” beside its advice."
    )

    def on_roll(self, sheet: BoxSheet, tapped: Tapped) -> dict[str, Any]:
        if not (sheet.setup.advises(tapped.player) and sheet.has_turns_left(tapped.player)):
            return {}
        try:
            plays = _plays(sheet, tapped.player, tapped.dice, tapped.rolls_left or 0)
        except NotReady as waiting:
            return {"waiting": waiting}
        best = plays[0]
        if best.wins:
            return {"tips": tips(sheet, [best]), "advised": best, "caveat": _win_caveat()}
        return {"tips": tips(sheet, plays[:SHOWN]), "advised": best}

    def hand(self, sheet: BoxSheet, player: int, held: Roll) -> dict[str, Any]:
        showing = sheet.showing(player)
        rolls_left = sheet.rolls_left(player)
        context = {
            "rolls_left": rolls_left,
            "dice": spell_rolls([showing]),
            "may_hold": rolls_left > 0,
        }
        if not showing:
            return context
        advice = self.on_roll(sheet, Tapped(player, showing, rolls_left=rolls_left))
        return context | placings(sheet, player, showing) | advice

    def get_ready(self, sheet: BoxSheet, player: int) -> None:
        solutions.get(RuleSet.of(sheet))

    def par(self, sheet: BoxSheet) -> float:
        return Outlook(empty_card(sheet.declaration), solutions.get(RuleSet.of(sheet))).expected

    def caveat(self, sheet: BoxSheet) -> str:
        if any(way.wins for box in sheet.declaration.boxes for way in box.ways):
            return _win_caveat()
        return ""

    def lack_on_device(self, sheet: BoxSheet) -> str:
        return "" if solutions.ships(RuleSet.of(sheet)) else str(solutions.NOT_SHIPPED)

    def heading_for(self, sheet: BoxSheet, player: int) -> float:
        return outlook_for(sheet, player).expected

    def result(self, sheet: BoxSheet, player: int) -> float:
        return sheet.total(player)

    def baseline(self, starts: Sequence[BoxSheet], final: BoxSheet, player: int) -> Baseline | None:
        """Par is for a full card, under one set of rules."""
        is_full = final.turns(player) == final.rounds
        if is_full and all(sheet.declaration == final.declaration for sheet in starts):
            return Baseline(self.par(final))
        return None

    def judge_throw(self, sheet: BoxSheet, move: Throw) -> Seen:
        showing = sheet.showing(move.player)
        return Seen((_choice(sheet, showing, move),) if showing else (), is_all=True)

    def judge_entry(self, sheet: BoxSheet, move: PlayerMove) -> Seen:
        if isinstance(move, EnterRoll):
            if asked := _asked(sheet, move):
                return _as_asked(sheet, move, asked)
            is_all = _are_showing(sheet, move.player, move.dice) or sheet.declaration.rolls == 1
            return Seen((_choice(sheet, move.dice, move),), is_all)
        if isinstance(move, EnterPoints) and _is_for_the_dice_showing(sheet, move):
            return Seen((_choice(sheet, sheet.showing(move.player), move),), is_all=True)
        return Seen()

    def as_written(self, move: PlayerMove, after: BoxSheet, final: BoxSheet) -> Written | None:
        """An entry that was moved to another of the player's boxes counts as written there."""
        if not isinstance(move, EnterPoints | EnterRoll):
            return None
        latest, then = after.card(move.player).in_order[-1]
        if latest != move.spot:  # it mends an earlier turn
            return None
        for number, (spot, now) in enumerate(final.card(move.player).in_order, 1):
            if now.turn == then.turn and _is_the_same_roll(then, now):
                return Written(number, replace(move, box=spot.box, column=spot.column))
        return None

    def choose(self, sheet: BoxSheet, player: Player) -> PlayerMove | Roll:
        """The gentle level rolls only twice, and gives no thought to later turns."""
        dice = sheet.showing(player.id)
        rolls_left = sheet.rolls_left(player.id)
        first = sheet.is_first_roll(player.id, dice)
        if player.computer == "best":
            plays = outlook_for(sheet, player.id).plays(dice, rolls_left, first)
        else:
            again = min(rolls_left, 1) if len(sheet.hand(player.id)) == 1 else 0
            plays = Outlook(sheet.card(player.id), None).plays(dice, again, first)
        if plays[0].keep is None:
            return EnterRoll(player=player.id, box=plays[0].box, dice=dice, first_roll=first)
        return plays[0].keep

    def advise(
        self, sheet: BoxSheet, question: Question, solve: Callable[[RuleSet], None]
    ) -> Advice:
        if question.kept:
            why = text._("--kept is for Farkle. Give all the dice with --dice.")
            raise Malformed("malformed", why)
        sheet.check_roll(question.roll)
        if question.rolls_left is None or not 0 <= question.rolls_left < sheet.declaration.rolls:
            why = text._("Give --rolls-left, from 0 to %(n)s.", n=sheet.declaration.rolls - 1)
            raise Malformed("malformed", why)
        solve(RuleSet.of(sheet))
        plays = _plays(sheet, question.player, question.roll, question.rolls_left)
        return list(zip(tips(sheet, plays), map(_as_json, plays), strict=True))


def tips(sheet: BoxSheet, plays: list[Play]) -> list[Tip]:
    return [
        Tip(told(sheet, play), _verdict(plays[0], play, place), play.keep)
        for place, play in enumerate(plays)
    ]


def told(sheet: BoxSheet, play: Play) -> str:
    if play.keep:
        return _("Keep the %(faces)s and roll again") % {"faces": "-".join(map(str, play.keep))}
    if play.keep is not None:
        return _("Roll them all again")
    words = {"points": play.points, "box": sheet.declaration.box_names[play.box]}
    if play.points:
        return _("Write %(points)s in %(box)s") % words
    return _("Scratch %(box)s") % words


def _plays(sheet: BoxSheet, player: int, roll: Roll, rolls_left: int) -> list[Play]:
    first = sheet.is_first_roll(player, roll, said=rolls_left == sheet.declaration.rolls - 1)
    return outlook_for(sheet, player).plays(roll, rolls_left, first)


def _win_caveat() -> str:
    return _("The coach always takes a win on the first roll, but its averages leave that out.")


def _verdict(best: Play, play: Play, place: int) -> str:
    if best.wins:
        return _("Wins the game") if play.wins else _("Gives up the win")
    return verdict(best.expected - play.expected, place)


def _is_the_same_roll(then: Entry, now: Entry) -> bool:
    if then.dice and now.dice:
        return sorted(then.dice) == sorted(now.dice)
    return then.points == now.points


def _are_showing(sheet: BoxSheet, player: int, dice: Roll) -> bool:
    return sorted(dice) == sorted(sheet.showing(player))


def _is_for_the_dice_showing(sheet: BoxSheet, move: EnterPoints) -> bool:
    """Whether a box tapped on the sheet takes the on-screen dice, for no more than they give."""
    dice = sheet.showing(move.player)
    if not dice:
        return False
    return move.points <= sheet.offer(move.player, dice).points.get(move.spot, 0)


def _asked(sheet: BoxSheet, move: EnterRoll) -> list[tuple[Asked, int]]:
    """The turn's rolls, with the rolls left that their advice was for.

    Empty unless they fit the rules and the entry.
    """
    rolls, count = sheet.declaration.rolls, sheet.declaration.dice
    asked = read_asked(move.asked)
    if rolls == 1 or sheet.hand(move.player) or not (asked and asked[-1].is_of(move.dice)):
        return []
    found = [(each, rolls - 1 if each.rolls_left is None else each.rolls_left) for each in asked]
    return found if all(len(each.roll) == count and left < rolls for each, left in found) else []


def _as_asked(sheet: BoxSheet, move: EnterRoll, asked: list[tuple[Asked, int]]) -> Seen:
    choices = []
    for place, ((then, had), (after, _left)) in enumerate(pairwise(asked), 1):
        stands = all(later < had for _roll, later in asked[place:])  # it was not begun again
        keep = then.picked
        if stands and keep is not None and _was_kept(keep, then, after):
            throw = Throw(player=move.player, thrown=(), held=keep)
            choices.append(_choice(sheet, then.roll, throw, had))
    as_last_roll = _choice(sheet, move.dice, move)
    if (left := _left_at_the_end(sheet, move, asked)) is None:
        return Seen((*choices, as_last_roll))
    last = _choice(sheet, move.dice, move, left)
    if _is_a_guess(move, asked) and (not choices or last.cost > as_last_roll.cost + _ROUNDING):
        return Seen((*choices, as_last_roll))
    if left:
        words = ngettext("%(play)s, with %(n)s roll left", "%(play)s, with %(n)s rolls left", left)
        last = last._replace(made=words % {"play": last.made, "n": left})
    return Seen((*choices, last), is_all=len(choices) == sheet.declaration.rolls - 1 - left)


def _is_a_guess(move: EnterRoll, asked: list[tuple[Asked, int]]) -> bool:
    """Whether the rolls left were only counted down from a roll that was taken for the first."""
    (first, assumed), (_last, left) = asked[0], asked[-1]
    is_counted = left == assumed - sum(each.picked is not None for each, _left in asked)
    return first.rolls_left is None and is_counted and left > 0 and not move.first_roll


def _was_kept(keep: Roll, roll: Asked, after: Asked) -> bool:
    return len(keep) < len(roll.roll) and roll.has(keep) and after.has(keep)


def _left_at_the_end(
    sheet: BoxSheet, move: EnterRoll, asked: list[tuple[Asked, int]]
) -> int | None:
    """None where the rolls left that the panel showed may not be those of the table."""
    *earlier, (_roll, left) = asked
    if left and any(then == left for _roll, then in earlier):  # new dice, and it was not counted
        return None
    is_first = left == sheet.declaration.rolls - 1
    card = sheet.card(move.player)
    as_shown = judging.judge(card, move.spot, Entry(0, move.dice, is_first))
    as_written = judging.judge(card, move.spot, Entry(0, move.dice, move.first_roll))
    return left if as_shown == as_written else None


def _choice(
    sheet: BoxSheet, dice: Roll, move: Throw | EnterRoll | EnterPoints, stated: int | None = None
) -> Choice:
    """`stated` are the rolls left that the coach was given for real dice."""
    player = move.player
    seen = outlook_for(sheet, move.player)
    said = not isinstance(move, Throw) and move.first_roll
    if stated is not None:
        said = stated == sheet.declaration.rolls - 1
    first = sheet.is_first_roll(player, dice, said)
    if stated is not None:
        rolls_left = stated
    elif _are_showing(sheet, player, dice):
        rolls_left = sheet.rolls_left(player)
    else:  # only the last roll is known, and whether it was the first
        rolls_left = sheet.declaration.rolls - 1 if first else 0
    plays = seen.plays(dice, rolls_left, first)
    if isinstance(move, Throw):
        made = next(play for play in plays if play.keep == tuple(sorted(move.held)))
    elif isinstance(move, EnterPoints):
        made = seen.writing(dice, move.box, move.points, said)
    else:
        made = next(play for play in plays if play.box == move.box)
    # A win has no points, so one that was given up is set against the best game there is.
    best = sheet.declaration.best_game if plays[0].wins and not made.wins else plays[0].expected
    return Choice(
        dice=dice,
        made=told(sheet, made),
        best=told(sheet, plays[0]),
        cost=0 if made.wins else max(0, best - made.expected),
        harm=_("Gives up the win") if plays[0].wins and not made.wins else "",
    )


def _as_json(play: Play) -> dict[str, object]:
    what = {"box": play.box, "points": play.points} if play.keep is None else {"keep": play.keep}
    wins = {"wins": True} if play.wins else {}
    return {**what, **wins, "expected": round(play.expected, 4)}
