"""What a change does to the game, found by comparing the sheet before it with the one after."""

from collections.abc import Iterator

from .sheet import Sheet
from .text import Text, _, all_of, ngettext

FROM_NOW_ON = _("Changed rules count from now on. Earlier turns and rolls are not scored again.")
_MOST_NAMED = 3  # of one player's entries, in a question


def upsets(before: Sheet, after: Sheet) -> list[Text]:
    """What a person must agree to before the change is made. For an ordinary score, nothing."""
    return [*_to_result(before, after), *_to_players(before, after), *_to_entries(before, after)]


def applies_from_now(before: Sheet, after: Sheet) -> bool:
    """Whether the rules have changed under earlier turns, and left every total as it was."""
    if before.setup.options == after.setup.options or not _turns(before):
        return False
    return all(before.total(player.id) == after.total(player.id) for player in after.players)


def _to_players(before: Sheet, after: Sheet) -> Iterator[Text]:
    if before.setup != after.setup:  # any other move is there to change a total
        yield from _to_totals(before, after)
        yield from _to_coach(before, after)


def _to_coach(before: Sheet, after: Sheet) -> Iterator[Text]:
    if before.setup.needs_coach and (refusal := after.no_coach):
        yield refusal.text
        if before.setup.coach:
            yield _("The coach is switched off.")
        if before.setup.has_computer:
            yield _("The computer’s seat keeps its scores, for a person to take over.")


def _to_totals(before: Sheet, after: Sheet) -> Iterator[Text]:
    staying = {player.id for player in after.players}
    for player, name in before.names().items():
        old = before.total(player)
        leaves = player not in staying and before.turns(player)
        changes = player in staying and after.total(player) != old
        words = {"name": name, "old": old, "new": after.total(player)}
        if before.hides_totals and (leaves or changes):
            yield _("%(name)s’s score is affected.", name=name)
        elif leaves:
            yield _("%(name)s leaves the sheet, with %(old)s points.", **words)
        elif changes:
            yield _("%(name)s’s total goes from %(old)s to %(new)s.", **words)
    if after.is_last_round != before.is_last_round and not after.finished:
        yield _("The last round starts.") if after.is_last_round else _("The last round is off.")


def _to_entries(before: Sheet, after: Sheet) -> Iterator[Text]:
    if _is_one_more_turn(before, after):
        return  # it may count for nothing itself, but takes nothing away
    for player, name in after.names().items():
        losses = list(before.losses(player, after))
        yield from losses[:_MOST_NAMED]
        if others := len(losses[_MOST_NAMED:]):
            yield ngettext(
                "%(count)s more of %(name)s’s entries stops counting.",
                "%(count)s more of %(name)s’s entries stop counting.",
                others,
                name=name,
            )
        lost_dice = before.hand(player) and not after.hand(player)
        if lost_dice and before.setup.options != after.setup.options:
            yield _("%(name)s’s turn on the on-screen dice starts again.", name=name)


def _to_result(before: Sheet, after: Sheet) -> Iterator[Text]:
    if before.is_undecided or (before.finished and after.is_undecided):
        return  # no winner is announced
    if len(before.players) == 1:
        yield from _to_solo_game(before, after)
    elif before.finished and not after.finished:
        yield _(
            "This opens the game again, so %(old)s’s win no longer stands.", old=_winners(before)
        )
    elif len(after.players) == 1:
        yield from _to_solo_game(before, after)
    elif before.finished and _is_another_win(before, after):
        words = {"old": _winners(before), "new": _winners(after)}
        yield _("This moves the win from %(old)s to %(new)s.", **words)
    elif after.won_outright and not before.finished:
        yield _("This ends the game at once, and the win goes to %(new)s.", new=_winners(after))
    elif after.finished and not (before.finished or _is_one_more_turn(before, after)):
        if before.hides_totals or after.is_undecided:
            yield _("This ends the game.")
        else:
            yield _("This ends the game, and the win goes to %(new)s.", new=_winners(after))


def _to_solo_game(before: Sheet, after: Sheet) -> Iterator[Text]:
    """Someone who plays alone has no win to gain or lose."""
    is_last_turn = _is_one_more_turn(before, after) and not after.won_outright
    if before.finished and not after.finished:
        yield _("This opens the game again.")
    elif before.finished and len(before.players) > 1:
        yield _("With one player left, %(old)s’s win no longer stands.", old=_winners(before))
    elif before.finished and _is_another_win(before, after):
        words = {"old": _winners(before), "new": _winners(after)}
        yield _("This moves the result from %(old)s to %(new)s.", **words)
    elif after.finished and not (before.finished or is_last_turn):
        yield _("This ends the game.")


def _is_another_win(before: Sheet, after: Sheet) -> bool:
    """A new name counts too: past games and statistics know a person by it."""
    old, new = ({(p.id, p.name.casefold()) for p in sheet.winners} for sheet in (before, after))
    return old != new


def _is_one_more_turn(before: Sheet, after: Sheet) -> bool:
    return before.setup == after.setup and _turns(after) == _turns(before) + 1


def _turns(sheet: Sheet) -> int:
    return sum(sheet.turns(player.id) for player in sheet.players)


def _winners(sheet: Sheet) -> str:
    names = sheet.names()
    return all_of(names[player.id] for player in sheet.winners)
