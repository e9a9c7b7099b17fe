"""What is printed, apart from the game itself."""

from dataclasses import dataclass

CARDS_A_PAGE = (1, 2, 4)


@dataclass(frozen=True)
class Choices:
    """A choice that does not apply to the layout keeps its default, so like prints are equal."""

    layout: str  # "current", "blank" or "card"
    paper: str
    names: tuple[str, ...] = ()  # over a blank sheet's columns, or one on each card
    per_page: int = 1  # cards
    large: bool = False
    title: str = ""
    copies: int = 1
    numbered: bool = False
    no_note: bool = False
