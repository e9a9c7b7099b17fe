"""When an end card suggests keeping the book safe."""

from django.utils import timezone

from ..models import Book
from . import storage

FIRST_AT, AGAIN_AFTER = 10, 50  # games


def after_a_game(book_id: str, game_id: str) -> None:
    book = Book.objects.get(id=book_id)
    if book.recovery:
        return
    games = storage.worth_keeping(book_id).count()
    if games >= (book.reminded + AGAIN_AFTER if book.reminded else FIRST_AT):
        Book.objects.filter(id=book_id).update(reminded=games, reminded_on=game_id)


def is_due_on(book_id: str, game_id: str) -> bool:
    return Book.objects.filter(id=book_id, reminded_on=game_id, recovery="").exists()


def note_copy(book_id: str) -> None:
    """The static site has saved a copy of the whole book, so the count starts anew."""
    games = storage.worth_keeping(book_id).count()
    book = Book.objects.filter(id=book_id)
    book.update(copied=timezone.now(), reminded=games if games >= FIRST_AT else 0, reminded_on="")


def not_in_the_copy(book: Book) -> int:
    games = storage.worth_keeping(book.id)
    return (games.filter(changed__gt=book.copied) if book.copied else games).count()
