"""What a change of players or rules has changed, in words."""

from collections.abc import Iterator

from rules import options
from rules.game import Game
from rules.options import Switch
from rules.players import Setup
from rules.sheet import Sheet
from rules.text import Text, _, joined

_MOST_NAMED = 2  # the sheet has one line for it
_HIDE_TOTALS = Switch(
    "hide_totals", _("Hide totals"), _("On every device, until the game ends."), False
)


def to_rules(game: Game, old: Setup, new: Setup) -> list[Text]:
    changes = options.changes(game.options, old.options, new.options)
    if old.hide_totals != new.hide_totals:
        changes.append(_HIDE_TOTALS.change(old.hide_totals, new.hide_totals))
    return changes


def described(before: Sheet, after: Sheet) -> Text:
    players = list(_to_players(before, after))
    rules = [
        _("Changed %(change)s", change=c) for c in to_rules(after.game, before.setup, after.setup)
    ]
    changes = [*players, *rules, *_to_aids(before.setup, after.setup)]
    if 0 < len(changes) <= _MOST_NAMED:
        return joined(" · ", changes)
    if changes and changes in (players, rules):
        return _("Players changed") if players else _("Rules changed")
    return _("Players or rules changed")


def _to_players(before: Sheet, after: Sheet) -> Iterator[Text]:
    old_names, names = before.names(), after.names()
    seated = {player.id: player for player in before.players}
    for player in after.players:
        name, old = names[player.id], seated.pop(player.id, None)
        if old is None:
            yield _("%(name)s has joined", name=name)
            continue
        if old.called != player.called:
            yield _("%(old)s is now %(new)s", old=old_names[old.id], new=name)
        elif old.computer != player.computer:
            yield _("Who plays for %(name)s has changed", name=name)
        if old.advice_afterwards != player.advice_afterwards:
            yield (
                _("%(name)s gets advice only afterwards", name=name)
                if player.advice_afterwards
                else _("%(name)s gets advice during the game", name=name)
            )
        if old.out != player.out:
            yield (
                _("%(name)s sits out", name=name)
                if player.out
                else _("%(name)s is back", name=name)
            )
    yield from (_("%(name)s has left", name=old_names[id]) for id in seated)
    if _order(before, after) != _order(after, before):
        yield _("The order of play has changed")


def _order(sheet: Sheet, other: Sheet) -> list[int]:
    """Of those who play on both sheets."""
    playing = {player.id for player in other.setup.order_of_play}
    return [player.id for player in sheet.setup.order_of_play if player.id in playing]


def _to_aids(old: Setup, new: Setup) -> Iterator[Text]:
    if old.coach != new.coach:
        yield _("The coach is on") if new.coach else _("The coach is off")
    if old.screen_dice != new.screen_dice:
        yield _("On-screen dice are on") if new.screen_dice else _("On-screen dice are off")
