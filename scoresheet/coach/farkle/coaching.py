"""The coach and the computer player of Farkle."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from math import inf
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules import hand, text
from rules.dice import Roll
from rules.errors import Refusal
from rules.farkle.column import count_before
from rules.farkle.sheet import FarkleSheet
from rules.farkle.turn import Turn
from rules.farkle.turn import play as play_turn
from rules.moves import BankDice, BankPoints, PlayerMove, Throw
from rules.players import Player

from ...sheet.farkle.calculator import reckoning, remark
from ...sheet.tapped import Asked, Tapped, read_asked
from ..interface import Advice, Baseline, Choice, Coach, Question, Seen, Written
from ..solutions import RuleSet
from ..tips import SHOWN, Tip, figure, verdict
from .outlook import Outlook, Play, outlook_for

GENTLE_BANK = 300


class FarkleCoach(Coach[FarkleSheet]):
    counts_by_turn = True
    hand_template = "coach/farkle/hand.html"
    blind_spot = text._(
        "With real dice it sees a whole roll, or a turn that ended in a farkle, "
        "only if you asked it in the calculator."
    )

    def on_roll(self, sheet: FarkleSheet, tapped: Tapped) -> dict[str, Any]:
        """The dice are a whole roll, or else those that are set aside from one."""
        if not (sheet.setup.advises(tapped.player) and tapped.dice):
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

    def baseline(self, starts: Sequence[FarkleSheet], final: FarkleSheet, player: int) -> Baseline:
        """Turn by turn, as an opening or a looming penalty changes what a turn is worth."""
        average = 0.0
        for sheet in starts:
            if (outlook := outlook_for(sheet, player)).is_chase:
                return Baseline(average, for_the_lead=final.total(player) - sheet.total(player))
            average += outlook.expected
        return Baseline(average)

    def judge_throw(self, sheet: FarkleSheet, move: Throw) -> Seen:
        if not (roll := sheet.showing(move.player)):
            return Seen(is_all=True)
        outlook, turn = outlook_for(sheet, move.player), sheet.turn_so_far(move.player)
        return Seen((_setting_aside(outlook, turn, roll, move.held, banks=False),), is_all=True)

    def judge_entry(self, sheet: FarkleSheet, move: PlayerMove) -> Seen:
        if isinstance(move, BankDice):
            return _in_dice(sheet, move)
        if isinstance(move, BankPoints) and sheet.hand(move.player):
            return _in_points(sheet, move)
        if isinstance(move, BankPoints) and not move.points:
            return _before_a_farkle(sheet, move)
        return Seen()

    def as_written(
        self, move: PlayerMove, after: FarkleSheet, final: FarkleSheet
    ) -> Written | None:
        then = after.history.turn(move.player, after.turns(move.player) - 1)
        if (column := final.history.column(move.player)) is None:
            return None
        index = min(count_before(column, then.place), column.count - 1)
        now = final.history.turn(move.player, index)
        is_the_same = (now.place, now.entry.points) == (then.place, then.entry.points)
        return Written(index + 1, move) if is_the_same else None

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
        percent = _percent(play.value)
        if outlook.room is not None:
            return _("%(percent)s%% chance to share the lead") % {"percent": percent}
        return _("%(percent)s%% chance to take the lead") % {"percent": percent}

    return [Tip(told(play), verdict_on(play, place), play.keep) for place, play in enumerate(plays)]


def _percent(chance: float) -> str:
    return f"< {figure(0.1)}" if 0 < chance < 0.001 else figure(100 * chance)


def told(play: Play) -> str:
    if not play.keep:  # the turn was written in points
        points = play.turn.points
        return _("Bank %(points)s") % {"points": points} if points else _("Write a farkle")
    words = {
        "faces": "-".join(map(str, play.keep)),
        "points": play.turn.points,
        "n": play.turn.dice_left,
    }
    if play.is_void:
        return _("Set aside the %(faces)s and stop, past the target") % words
    if play.banks:
        return _("Set aside the %(faces)s and bank %(points)s") % words
    sentence = ngettext(
        "Set aside the %(faces)s and roll %(n)s die",
        "Set aside the %(faces)s and roll %(n)s dice",
        play.turn.dice_left,
    )
    return sentence % words


def _gentle_merit(outlook: Outlook, play: Play) -> tuple[bool, bool, int, bool]:
    wants_to_bank = play.turn.points >= GENTLE_BANK or play.turn.points == outlook.room
    return play.wins, not play.is_void, play.turn.points, play.banks == wants_to_bank


def _in_dice(sheet: FarkleSheet, move: BankDice) -> Seen:
    outlook = outlook_for(sheet, move.player)
    turn, roll = sheet.turn_so_far(move.player), sheet.showing(move.player)
    *earlier, last = (tuple(sorted(keep)) for keep in move.kept)
    held = [tuple(sorted(keep)) for keep, _reading in turn.kept]
    if roll and earlier == held and last in sheet.scoring.choices(roll):
        return Seen((_setting_aside(outlook, turn, roll, last, banks=True),), is_all=True)
    asked = chain(read_asked(move.asked), repeat(Asked()))
    rolls = [each._replace(picked=keep) for keep, each in zip(move.kept, asked, strict=False)]
    return _with_real_dice(sheet, move.player, rolls, banks=True)


def _before_a_farkle(sheet: FarkleSheet, move: BankPoints) -> Seen:
    """Whatever was set aside, the player then rolled on."""
    if not (asked := read_asked(move.asked)):
        return Seen()
    last = asked[-1]
    saw_the_end = last.picked is None and not sheet.scoring.choices(last.roll[: sheet.scoring.dice])
    seen = _with_real_dice(sheet, move.player, asked[:-1] if saw_the_end else asked, banks=False)
    return Seen(seen.choices, seen.is_all and saw_the_end)


def _with_real_dice(
    sheet: FarkleSheet, player: int, rolls: Sequence[Asked], *, banks: bool
) -> Seen:
    """As far as it is known what was set aside."""
    outlook, turn = outlook_for(sheet, player), play_turn(sheet.scoring)
    choices: list[Choice] = []
    is_all = not sheet.hand(player)
    for number, asked in enumerate(rolls, 1):
        keep = asked.picked or ()
        try:
            after = turn.set_aside(keep)
        except Refusal:
            return Seen(tuple(choices))
        roll = asked.roll if len(asked.roll) == turn.dice_left and asked.has(keep) else ()
        is_banked = banks and number == len(rolls)
        choices.append(_setting_aside(outlook, turn, roll, keep, banks=is_banked))
        turn, is_all = after, is_all and bool(roll)
    return Seen(tuple(choices), is_all)


def _in_points(sheet: FarkleSheet, move: BankPoints) -> Seen:
    """Of a turn on the on-screen dice that was ended on the sheet, not in their panel."""
    outlook = outlook_for(sheet, move.player)
    turn, roll = sheet.turn_so_far(move.player), sheet.showing(move.player)
    plays = outlook.plays(turn, roll)
    if move.points > max((play.turn.points for play in plays), default=0):
        return Seen()  # these dice do not give that
    if not plays:
        return Seen(is_all=True)  # a true farkle
    made = outlook.played(replace(turn, points=move.points), (), banks=True)
    return Seen((_choice(outlook, roll, made, plays[0]),), is_all=True)


def _setting_aside(outlook: Outlook, turn: Turn, roll: Roll, keep: Roll, *, banks: bool) -> Choice:
    """Without a `roll`, only the dice that were set aside are known."""
    keep = tuple(sorted(keep))
    plays = outlook.plays(turn, roll) if roll else outlook.after(turn, keep)
    made = outlook.played(turn.set_aside(keep), keep, banks=banks)
    return _choice(outlook, roll or keep, made, plays[0])


def _choice(outlook: Outlook, dice: Roll, made: Play, best: Play) -> Choice:
    cost = 0 if made.wins or outlook.is_chase else max(0, best.value - made.value)
    return Choice(dice, told(made), told(best), cost, _harm(outlook, made, best))


def _harm(outlook: Outlook, made: Play, best: Play) -> str:
    if outlook.is_chase:
        words = {"made": _percent(made.value), "best": _percent(best.value)}
        if made.value >= best.value or words["made"] == words["best"]:
            return ""
        return _("The chance of the lead falls from %(best)s%% to %(made)s%%") % words
    if best.wins and not made.wins:
        return _("Gives up the win")
    is_banked = made.banks and made.turn.points and not made.is_void
    if is_banked and outlook.strands(made.turn.points):
        return _("Leaves the target hard or impossible to hit")
    return ""


def _as_json(outlook: Outlook, total: int, play: Play) -> dict[str, object]:
    found: dict[str, object] = {
        "keep": play.keep,
        "then": "bank" if play.banks else "roll",
        "points": play.turn.points,
    }
    if outlook.is_chase:
        return found | {"chance": round(play.value, 4)}
    return found | {"expected": round(total + play.value, 4)}
