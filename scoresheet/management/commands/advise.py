import json
import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from rules.dice import Roll
from rules.errors import Refusal

from ...coach import building, coaches, solutions
from ...coach.interface import Advice, Question
from ...coach.solutions import RuleSet
from ...frame.refusals import in_file
from ...hosting import data_folder
from .. import base

LINES = 10


class Command(base.Command):
    help = "Gives the best play for the player whose turn it is."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dice", required=True, help="the roll, such as 1,2,3,4,6")
        parser.add_argument(
            "--rolls-left", type=int, metavar="N", help="0 after the last roll; not for Farkle"
        )
        parser.add_argument(
            "--kept",
            action="append",
            default=[],
            metavar="DICE",
            help="Farkle: the dice set aside from an earlier roll of this turn; once for each",
        )
        parser.add_argument("--json", action="store_true", help="print all options as JSON")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            sheet = base.read_game(file).sheet
        except Refusal as refusal:
            raise CommandError(in_file(file, refusal)) from None
        if sheet.no_coach:
            raise CommandError(sheet.no_coach)
        if sheet.next_player is None:
            raise CommandError(_("The game is over, so there is nothing to advise."))
        player = sheet.next_player.id
        kept = [_dice(dice) for dice in options["kept"]]
        question = Question(player, _dice(options["dice"]), options["rolls_left"], kept)
        try:
            found = coaches.of(sheet).advise(sheet, question, self._solve)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        if options["json"]:
            self.stdout.write(json.dumps({"options": [option for _tip, option in found]}))
        else:
            self._say(sheet.names()[player], found)
            if caveat := coaches.of(sheet).caveat(sheet):
                self.stdout.write(caveat)

    def _say(self, name: str, found: Advice) -> None:
        self.stdout.write(_("%(name)s’s turn") % {"name": name})
        width = max(len(tip.words) for tip, _option in found)
        for tip, option in found[:LINES]:
            expected = f"{option['expected']:8.2f}  " if "expected" in option else ""
            self.stdout.write(f"{tip.words:{width}}  {expected}{tip.verdict}")
        if "chance" not in found[0][1]:
            self.stdout.write(_("The coach plays for the highest average, not for the win."))

    def _solve(self, rules: RuleSet) -> None:
        def report(percent: int) -> None:
            if percent % 10 == 0:
                self.stderr.write(_("Working out best play: %(n)s%%") % {"n": percent}, str)

        if solutions.read(rules) is None:
            try:
                building.build(rules, report)
            except OSError as error:
                raise data_folder.Unusable(error.strerror) from None


def _dice(text: str) -> Roll:
    if not re.fullmatch(r"[1-6]([, -]*[1-6])*", text.strip()):
        raise CommandError(_("Dice are faces from 1 to 6, such as 1,2,3,4,6."))
    return tuple(map(int, re.findall(r"[1-6]", text)))
