"""A Farkle game added up turn by turn, to hold the sheet's faster `History` to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.farkle.account import Line, Score
from rules.farkle.endings import allows_last_turn


class Account(NamedTuple):
    lines: tuple[Line, ...] = ()
    score: Score = Score()

    def add(self, entry):
        return Account((*self.lines, self.score.line(entry)), self.score.after(entry))

    def add_late(self, entry):
        line = Line(entry.points, self.score.total, void="after_the_end")
        return Account((*self.lines, line), self.score)


@dataclass(frozen=True)
class Ledger:
    accounts: Mapping[int, Account] = field(default_factory=dict)
    closer: int | None = None  # who reached the target, and so began the last round
    done: frozenset[int] = frozenset()  # who has no turn left
    round: int = 0  # the furthest that anyone has come, until the target is reached

    def account(self, player):
        return self.accounts.get(player, Account())

    def add(self, player, entry, target):
        before = self.aim_at(target)  # the target may just have been lowered
        account = before.account(player)
        is_late = before._is_done(player, entry.ending, entry.put_off)
        account = account.add_late(entry) if is_late else account.add(entry)
        after = replace(before, accounts={**before.accounts, player: account})
        if before.closer is not None:
            return replace(after, done=before.done | {player})
        furthest = max(before.round, len(account.lines) + entry.put_off)
        return replace(after, round=furthest).aim_at(target)

    def aim_at(self, target):
        if self.closer is None and self.accounts:
            leader = max(self.accounts, key=lambda player: self.accounts[player].score.total)
            if self.accounts[leader].score.total >= target:
                return replace(self, closer=leader, done=frozenset({leader}))
        return self

    def under(self, ending):
        """With those done, too, to whom this ending gives no last turn."""
        done = (p for p in self.accounts if self._is_done(p, ending.rule, ending.put_off.get(p, 0)))
        return replace(self, done=frozenset(done))

    def _is_done(self, player, ending, put_off):
        if self.closer is None:
            return False
        played = len(self.account(player).lines) + put_off
        return player in self.done or not allows_last_turn(ending, played, self.round)


def tally(sheet):
    """The ledger of the seated players' turns, taken in the order of entry."""
    history = sheet.history
    turns = [
        (player.id, turn) for player in sheet.players for turn in history.column(player.id) or ()
    ]
    ledger = Ledger()
    for player, turn in sorted(turns, key=lambda pair: pair[1].place):
        ledger = ledger.add(player, turn.entry, history.target.at(turn.place))
    return ledger.aim_at(sheet.target).under(history.ending)
