"""Tables: who sits at one, and which of its games is current."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ..hosting import database
from ..models import Holding, Key, Link, Member, Role, StoredGame, Table
from . import tokens

QUIET_AFTER = timedelta(hours=12)
LATEST_FIRST = ("-number", "-started", "-id")


def lively(to: str = "") -> QuerySet[Table]:
    """The tables that have not gone quiet. Scores are read off the games, to save them a write.

    `to` is a browser, to which a table stays quiet if it alone has come back there.
    """
    since = timezone.now() - QUIET_AFTER
    scored = StoredGame.objects.filter(table=OuterRef("id"), changed__gt=since)
    invited = Q(invited__gt=since) & ~Q(lone_guest=to) if to else Q(invited__gt=since)
    return Table.objects.filter(invited | Exists(scored))


def is_quiet(table_id: str, to: str = "") -> bool:
    return not lively(to).filter(id=table_id).exists()


def where(browser: str) -> Member | None:
    """Where the browser sits now."""
    members = Member.objects.select_related("table").filter(browser=browser, present=True)
    return members.first() if browser else None


def member_at(browser: str, table_id: str) -> Member | None:
    return Member.objects.select_related("table").filter(browser=browser, table=table_id).first()


def within_reach(browser: str, table_id: str) -> QuerySet[Member]:
    """The browser's place at this table and at those that are not quiet, as it came to them."""
    sat_at = Member.objects.filter(browser=browser, since__isnull=False)
    places = sat_at.filter(Q(table=table_id) | Q(table__in=lively().filter(members__in=sat_at)))
    playing = places.exclude(table__current=None).select_related("table__current")
    return playing.defer("table__current__text").order_by("id")


def takes_a_draft(member: Member) -> bool:
    """Whether a game begun at its own address is this table's next. It moves no other device."""
    is_in_use = member.table.shared and member.table.current_id
    return member.role == Role.OWN and not is_in_use and not is_quiet(member.table_id)


def devices(table_id: str) -> int:
    return Member.objects.filter(table=table_id, present=True).count()


def admit(browser: str, key: Key) -> None:
    """Give the browser a place at the table of a key's game. It keeps the better of two roles."""
    rights = {"role": key.role, "link_id": key.given_by_id}
    member, _created = Member.objects.get_or_create(
        browser=browser, table_id=key.game.table_id, defaults=rights
    )
    Member.objects.filter(id=member.id, role__lt=key.role).update(**rights)


def sit(browser: str, table_id: str) -> bool:
    """Go to one of the browser's tables. Says whether it has a place there."""
    with database.alone_with(browser):
        member = Member.objects.filter(browser=browser, table=table_id).first()
        if member and not member.present:
            Member.objects.filter(browser=browser, present=True).update(present=False)
            Member.objects.filter(id=member.id).update(present=True, since=timezone.now())
    if member:
        hand_round(table_id)
    return member is not None


def leave(browser: str, table_id: str) -> None:
    """Give up a guest's place, and go back to the table of one's own that one came from."""
    Member.objects.filter(browser=browser, table=table_id, role__lt=Role.OWN).delete()
    go_home(browser)


def go_home(browser: str) -> None:
    own = Member.objects.filter(browser=browser, role=Role.OWN).exclude(since=None)
    if where(browser) is None and (last := own.order_by("-since").first()):
        sit(browser, last.table_id)


def turn_to(table_id: str, game_id: str | None) -> None:
    """Make a game the table's current one."""
    with database.alone_with(table_id):
        Table.objects.filter(id=table_id).update(current=game_id)
        hand_round(table_id)


def hand_round(table_id: str) -> None:
    """Give a key to the current game to those at the table.

    A scoring guest who has gone to another table gets none, as it would count among their games.
    """
    with database.alone_with(table_id):
        game_id = Table.objects.values_list("current", flat=True).get(id=table_id)
        if game_id is None:
            return
        held = Holding.objects.filter(game=game_id)
        roles = dict(held.values_list("browser", "key__role"))
        members = Member.objects.filter(table=table_id).exclude(role=Role.SCORE, present=False)
        for member in members.select_related("link"):
            if roles.get(member.browser, 0) < member.role:
                key = key_to(game_id, member.link)
                Holding.objects.update_or_create(
                    browser=member.browser, game_id=game_id, defaults={"key": key}
                )


def key_to(game_id: str, link: Link | None) -> Key:
    """The key to a game for those who came by a link, or without one the owner's."""
    if link is None:
        return Key.objects.get(game=game_id, role=Role.OWN)
    if key := link.keys.filter(game=game_id).first():
        return key
    token = tokens.guest_token(Role(link.role))
    return link.keys.create(token=token, game_id=game_id, role=link.role, revoked=link.revoked)


def games_of(table_id: str) -> QuerySet[StoredGame]:
    """The latest comes first."""
    games = StoredGame.objects.filter(table=table_id, deleted=None)
    return games.exclude(summary__has_key="is_result").order_by(*LATEST_FIRST)


def after_deleting(game: StoredGame) -> None:
    """If the game was current, the one before it now is; failing that, the latest."""
    with database.alone_with(game.table_id):
        if Table.objects.filter(id=game.table_id, current=game.id).exists():
            others = games_of(game.table_id).values_list("id", flat=True)
            earlier = Q(number__lt=game.number) | Q(number=game.number, started__lte=game.started)
            turn_to(game.table_id, others.filter(earlier).first() or others.first())


def after_bringing_back(game: StoredGame) -> None:
    """The table's latest game is current again, unless another has been played since it went."""
    with database.alone_with(game.table_id):
        is_latest = games_of(game.table_id).values_list("id", flat=True).first() == game.id
        gone_on = Table.objects.filter(id=game.table_id, current__changed__gt=game.deleted)
        if is_latest and not gone_on.exists():
            turn_to(game.table_id, game.id)


def for_file(browser: str, label: str) -> str:
    """The id of the table for a game whose file names `label`: always one of the browser's own."""
    own = Member.objects.filter(browser=browser, role=Role.OWN, table__label=label)
    return own.values_list("table", flat=True).first() or tokens.table_id(browser, label)


def place_imported(browser: str, games: Iterable[tuple[StoredGame, str]]) -> None:
    """Set the table of games that are about to be stored, by their labels, as `for_file` would."""
    members = Member.objects.filter(browser=browser, role=Role.OWN)
    own = dict(members.values_list("table__label", "table"))
    new: dict[str, Table] = {}
    for game, label in sorted(games, key=lambda pair: pair[0].started):
        game.table_id = own.get(label) or tokens.table_id(browser, label)
        if label not in own:
            new[label] = Table(id=game.table_id, label=label, current_id=game.id)
    Table.objects.bulk_create(new.values(), ignore_conflicts=True)
    Member.objects.bulk_create(Member(browser=browser, table=table) for table in new.values())


def place_handed_in(game_id: str) -> None:
    """Put a game that the server had lost in order: current, if the table had gone on to it."""
    game = StoredGame.objects.only("table", "started").get(id=game_id)
    if Table.objects.filter(id=game.table_id, current__changed__lte=game.started).exists():
        turn_to(game.table_id, game_id)
    else:
        StoredGame.objects.filter(id=game_id).update(number=0)
