"""The coach and the computer player of Farkle."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import hand
from rules.dice import Roll
from rules.farkle.sheet import FarkleSheet
from rules.farkle.turn import Turn
from rules.farkle.turn import play as play_turn
from rules.moves import BankDice, BankPoints, Move, PlayerMove, Throw
from rules.players import Player

from ...sheet.farkle.calculator import reckoning, remark
from ...sheet.tapped import Tapped
from ..interface import Advice, Choice, Coach, Question
from ..solutions import RuleSet
from ..tips import SHOWN, Tip, figure, verdict
from .outlook import Outlook, Play, outlook_for

GENTLE_BANK = 300


class FarkleCoach(Coach[FarkleSheet]):
    counts_by_turn = True
    hand_template = "coach/farkle/hand.html"

    def on_roll(self, sheet: FarkleSheet, tapped: Tapped) -> dict[str, Any]:
        """The dice are a whole roll, or else those that are set aside from one."""
        if not (sheet.setup.coach and tapped.dice):
            return {}
        outlook = outlook_for(sheet, tapped.player)
        turn = play_turn(sheet.scoring, tapped.kept)
        if len(tapped.dice) == turn.dice_left:
            plays = outlook.plays(turn, tapped.dice)
        else:
            plays = outlook.after(turn, tapped.dice)
        return {
            "tips": tips(sheet, outlook, plays[:SHOWN]),
            "is_chase": outlook.is_chase,
            "caveat": _caveat(outlook),
            "advises_rolling": bool(plays) and not plays[0].banks,
        }

    def hand(self, sheet: FarkleSheet, player: int, held: Roll) -> dict[str, Any]:
        roll = sheet.showing(player)
        kept = tuple(dice for dice, _reading in sheet.turn_so_far(player).kept)
        is_farkle = bool(roll) and not sheet.scoring.choices(roll)
        found = {
            **reckoning(sheet, Tapped(player, held, kept=kept)),
            **self.on_roll(sheet, Tapped(player, roll, kept=kept)),
            "is_farkle": is_farkle,
            "may_hold": not is_farkle,
            "may_choose": True,
        }
        return found | {"remark": remark(found) or _("Tap the dice that you set aside.")}

    def at_stake(self, sheet: FarkleSheet, player: int) -> int:
        return sheet.turn_so_far(player).points

    def get_ready(self, sheet: FarkleSheet, player: int) -> None:
        outlook_for(sheet, player).rolling_on(0, 1)

    def par(self, sheet: FarkleSheet) -> float:
        return Outlook(sheet.scoring, sheet.least_turn).expected

    def heading_for(self, sheet: FarkleSheet, player: int) -> float:
        return self.result(sheet, player)

    def result(self, sheet: FarkleSheet, player: int) -> float:
        return sheet.total(player) / max(1, sheet.turns(player))

    def judge(self, sheet: FarkleSheet, move: Move, final: FarkleSheet) -> Iterator[Choice]:
        if isinstance(move, Throw) or (isinstance(move, BankDice) and move.was is None):
            yield from _choices(sheet, move)
        elif isinstance(move, BankPoints) and move.was is None:
            yield from _choices_in_points(sheet, move)

    def choose(self, sheet: FarkleSheet, player: Player) -> PlayerMove | Roll:
        """The gentle level sets aside all that scores, and banks early."""
        outlook = outlook_for(sheet, player.id)
        plays = outlook.plays(sheet.turn_so_far(player.id), sheet.showing(player.id))
        number = sheet.turns(player.id) + 1
        if not plays:
            return BankPoints(player=player.id, points=0, turn=number)
        play = plays[0]
        if player.computer != "best":
            play = max(plays, key=partial(_gentle_merit, outlook))
        if not play.banks:
            return play.keep
        kept = tuple(dice for dice, _reading in play.turn.kept)
        return BankDice(player=player.id, kept=kept, turn=number)

    def advise(
        self, sheet: FarkleSheet, question: Question, solve: Callable[[RuleSet], None]
    ) -> Advice:
        turn = play_turn(sheet.scoring, question.kept)
        hand.check_thrown(question.roll, turn.dice_left)
        outlook = outlook_for(sheet, question.player)
        total = sheet.total(question.player)
        plays = outlook.plays(turn, question.roll)
        if not plays:
            lost: dict[str, object] = {"points": 0, "expected": total - outlook.penalty}
            return [(Tip(_("Nothing scores: a farkle."), "", None), lost)]
        as_json = [_as_json(outlook, total, play) for play in plays]
        return list(zip(tips(sheet, outlook, plays), as_json, strict=True))


def _caveat(outlook: Outlook) -> str:
    if outlook.room is None and outlook.winning == inf:
        return ""
    if outlook.room is None:
        return _("The coach banks a turn that wins. Until then it plays for the highest average.")
    if outlook.is_chase:
        return _("In the last round the coach plays to hit the target exactly.")
    return _(
        "The coach plays for the highest average that fits. It cannot tell which total is the "
        "easiest to finish from."
    )


def tips(sheet: FarkleSheet, outlook: Outlook, plays: list[Play]) -> list[Tip]:
    def verdict_on(play: Play, place: int) -> str:
        if plays[0].wins:
            return _("Wins the game") if play.wins else _("Not as good")
        if play.is_void:
            return _("Counts 0")
        if not outlook.is_chase:
            return verdict(plays[0].value - play.value, place)
        if sheet.hides_totals:
            return _("Not as good") if place else verdict(0, place)
        if play.banks:
            return _("Takes the lead") if outlook.room is None else _("Shares the lead")
        percent = figure(100 * play.value) if play.value >= 0.001 else f"< {figure(0.1)}"
        if outlook.room is not None:
            return _("%(percent)s%% chance to share the lead") % {"percent": percent}
        return _("%(percent)s%% chance to take the lead") % {"percent": percent}

    return [Tip(told(play), verdict_on(play, place), play.keep) for place, play in enumerate(plays)]


def told(play: Play) -> str:
    words = {
        "faces": "-".join(map(str, play.keep)),
        "points": play.turn.points,
        "n": play.turn.dice_left,
    }
    if play.is_void:
        return _("Set aside the %(faces)s and stop, past the target") % words
    if play.banks:
        return _("Set aside the %(faces)s and bank %(points)s") % words
    text = ngettext(
        "Set aside the %(faces)s and roll %(n)s die",
        "Set aside the %(faces)s and roll %(n)s dice",
        play.turn.dice_left,
    )
    return text % words


def _gentle_merit(outlook: Outlook, play: Play) -> tuple[bool, bool, int, bool]:
    wants_to_bank = play.turn.points >= GENTLE_BANK or play.turn.points == outlook.room
    return play.wins, not play.is_void, play.turn.points, play.banks == wants_to_bank


def _choices(sheet: FarkleSheet, move: Throw | BankDice) -> Iterator[Choice]:
    player = move.player
    outlook = outlook_for(sheet, move.player)
    if outlook.is_chase:
        return
    turn = sheet.turn_so_far(player)
    roll = sheet.showing(player)

    def judge(turn: Turn, roll: Roll, keep: Roll, *, banks: bool) -> Iterator[Choice]:
        plays = outlook.plays(turn, roll) if roll else outlook.after(turn, keep)
        for made in plays:
            if sorted(made.keep) == sorted(keep) and made.banks == banks:
                yield Choice(
                    player=player,
                    turn=sheet.turns(player) + 1,
                    dice=roll or keep,
                    made=told(made),
                    best=told(plays[0]),
                    cost=0 if made.wins else max(0, plays[0].value - made.value),
                )

    if isinstance(move, Throw):
        if roll:
            yield from judge(turn, roll, move.held, banks=False)
    elif roll:
        yield from judge(turn, roll, move.kept[-1], banks=True)
    else:  # of real dice only those set aside are known
        for number, keep in enumerate(move.kept, 1):
            yield from judge(turn, (), keep, banks=number == len(move.kept))
            turn = turn.set_aside(keep)


def _choices_in_points(sheet: FarkleSheet, move: BankPoints) -> Iterator[Choice]:
    """Of a turn on the on-screen dice that was ended on the sheet, not in their panel."""
    player = move.player
    outlook = outlook_for(sheet, move.player)
    roll = sheet.showing(player)
    if outlook.is_chase or not roll:
        return
    plays = outlook.plays(sheet.turn_so_far(player), roll)
    if not plays or move.points > max(play.turn.points for play in plays):
        return  # a true farkle, or points that these dice do not give
    if move.points:
        made = _("Bank %(points)s") % {"points": move.points}
        value = 0 if sheet.passes_target(player, move.points) else move.points
    else:
        made = _("Write a farkle")
        value = -outlook.penalty
    yield Choice(
        player=player,
        turn=sheet.turns(player) + 1,
        dice=roll,
        made=made,
        best=told(plays[0]),
        cost=max(0, plays[0].value - value),
    )


def _as_json(outlook: Outlook, total: int, play: Play) -> dict[str, object]:
    found: dict[str, object] = {
        "keep": play.keep,
        "then": "bank" if play.banks else "roll",
        "points": play.turn.points,
    }
    if outlook.is_chase:
        return found | {"chance": round(play.value, 4)}
    return found | {"expected": round(total + play.value, 4)}
