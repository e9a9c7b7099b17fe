"""What a change of set-up does to the scores so far, to be said before it is made."""

from .moves import ChangeSetup
from .sheet import Sheet
from .text import Text, _


def consequences_of(sheet: Sheet, move: ChangeSetup) -> list[Text]:
    after, said = sheet.apply(move), []
    staying = {player.id for player in after.players}
    for player, name in sheet.names().items():
        old = sheet.total(player)
        leaves = player not in staying and sheet.turns(player)
        changes = player in staying and after.total(player) != old
        words = {"name": name, "old": old, "new": after.total(player)}
        if sheet.hides_totals and (leaves or changes):
            said.append(_("%(name)s’s score is affected.", name=name))
        elif leaves:
            said.append(_("%(name)s leaves the sheet, with %(old)s points.", **words))
        elif changes:
            said.append(_("%(name)s’s total goes from %(old)s to %(new)s.", **words))
    if after.is_last_round != sheet.is_last_round and not after.finished:
        said.append(
            _("The last round starts.") if after.is_last_round else _("The last round is off.")
        )
    return said
