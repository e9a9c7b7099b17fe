"""Which tables each book gets, who sits where, and which links go on for tonight."""

import secrets
from collections import defaultdict

from . import new, old


def seat(before: old.Database, books: dict[str, new.Book]) -> None:
    hosts = _hosts(before, books)
    going_on = {id for id, host in hosts.items() if _goes_on(before, before.tables[id], host)}
    invitations: dict[str, list[new.Invitation]] = defaultdict(list)
    for link in before.links:
        ended = link.revoked or link.table not in going_on
        invitations[link.table].append(new.Invitation(link, ended))

    visits, places = [], []
    for member in before.members:
        book, table = books[member.browser], before.tables[member.table]
        may_visit = table.id in going_on and book is not hosts[table.id]
        if may_visit and (invitation := _invitation_for(member, table, invitations[table.id])):
            visits.append((book, member, invitation))
        elif member.role >= old.SCORE:
            places.append(member)

    # No table goes quiet any more, so a book has a second one only for guests who are still there.
    kept = defaultdict(list, {books[name].id: [id] for name, id in _homes(places).items()})
    for id, host in hosts.items():
        has_guests = any(not invitation.ended for invitation in invitations[id])
        if (has_guests or not host.device) and id not in kept[host.id]:
            kept[host.id].append(id)
    for book in books.values():
        _add_tables(book, [before.tables[id] for id in kept[book.id]], hosts)
    for id, host in hosts.items():
        _add_invitations(host, id, invitations[id])
    for book in books.values():
        for table_of_book in book.tables:
            _number_invitations(table_of_book)
    for book, member, invitation in visits:
        _add_guest(book, member, invitation, hosts[member.table], before.tables[member.table])
    _tell_of_ended_links(before, books, going_on)


def _hosts(before: old.Database, books: dict[str, new.Book]) -> dict[str, new.Book]:
    """By table: the book that keeps its current game, or failing that another of its games."""
    keepers = {game.id: book for book in books.values() for game in book.games}
    hosts = {}
    for table in before.tables.values():
        ids = [table.current or "", *(game.id for game in table.games)]
        if host := next((keepers[id] for id in ids if id in keepers), None):
            hosts[table.id] = host
    return hosts


def _goes_on(before: old.Database, table: old.Table, host: new.Book) -> bool:
    current = host.versions.get(table.current or "")
    has_its_game = current is not None and current.id == table.current and not current.deleted
    return has_its_game and table.is_in_use(before.now)


def _invitation_for(
    member: old.Member, table: old.Table, invitations: list[new.Invitation]
) -> new.Invitation | None:
    """The invitation that lets someone other than the host play on, added if need be."""
    lasting = [invitation for invitation in invitations if not invitation.ended]
    if member.role < old.OWN:
        return next((found for found in lasting if found.link.token == member.link), None)
    # A second owner of a table that was never shared is the first one, after a lost cookie.
    if not (table.shared and member.since):
        return None
    for found in lasting:
        if found.link.role == old.SCORE:
            return found
    link = old.Link(f"score-{secrets.token_hex(16)}", table.id, old.SCORE, revoked=False)
    invitations.append(new.Invitation(link, ended=False))
    return invitations[-1]


def _homes(places: list[old.Member]) -> dict[str, str]:
    """By browser: the table where it sits, or else where it last sat as an owner."""
    own = sorted((p.since, p.browser, p.table) for p in places if p.role == old.OWN and p.since)
    homes = {browser: table for _since, browser, table in own}
    return homes | {place.browser: place.table for place in places if place.present}


def _add_tables(book: new.Book, tables: list[old.Table], hosts: dict[str, new.Book]) -> None:
    ids = {table.id for table in tables}
    for table in tables:
        games = {}
        for source in table.games:
            game = book.versions.get(source.id)
            # Of two old games that have become one, the longer says where it belongs.
            is_elsewhere = game and game.source.table != table.id and game.source.table in ids
            if game and not (game.table or is_elsewhere or source.is_result):
                games[source.id] = game
        standing = {id: game.id for id, game in games.items() if not game.deleted}
        current = standing.get(table.current or "") or next(reversed(standing.values()), None)
        if current or not book.tables:
            is_host = hosts.get(table.id) is book
            id = table.id if is_host else new.derive("table", book.id, table.id)[:24]
            book.tables.append(new.Table(id, current, list(games.values())))
            for game in games.values():
                game.table = id
    if not book.tables:
        book.tables.append(new.Table(new.derive("table", book.id)[:24]))
    book.sits_at = book.tables[0].id


def _add_invitations(host: new.Book, table_id: str, invitations: list[new.Invitation]) -> None:
    """Those of a table that is not kept have all ended, so it does not matter where they are."""
    if invitations:
        table = next((table for table in host.tables if table.id == table_id), host.tables[0])
        table.invitations += invitations


def _number_invitations(table: new.Table) -> None:
    """A game is opened by all invitations up to a number, so those that open most come first.

    None comes to open a game that its link had not led to.
    """
    led_to = {each.link.token: set(each.link.keys.values()) for each in table.invitations}
    table.invitations.sort(key=lambda each: (not each.ended, -len(led_to[each.link.token])))
    for number, invitation in enumerate(table.invitations, 1):
        invitation.number = number
    lasting = [invitation for invitation in table.invitations if not invitation.ended]
    for game in table.games:
        for invitation in lasting:
            if game.id != table.current and game.id not in led_to[invitation.link.token]:
                break
            game.invited = invitation.number


def _add_guest(
    book: new.Book, member: old.Member, invitation: new.Invitation, host: new.Book, table: old.Table
) -> None:
    invitation.guests.append(book.device)
    if member.present:
        book.sits_at = table.id
    if invitation.link.role < old.SCORE:
        return
    for source in table.games:
        original, copy = host.versions.get(source.id), book.versions.get(source.id)
        is_open = original and original.table == table.id and original.invited >= invitation.number
        if is_open and copy and copy.table is None:
            copy.frozen_by = invitation.link.token


def _tell_of_ended_links(
    before: old.Database, books: dict[str, new.Book], going_on: set[str]
) -> None:
    """Or those who sat together would take their copies for one game."""
    seated = [member for member in before.members if member.present]
    parted = {member.table for member in seated if member.link} - going_on
    for member in seated:
        if member.table in parted:
            books[member.browser].news = "invitation_over" if member.link else "guests_gone"
