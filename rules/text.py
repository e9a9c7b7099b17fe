"""Words that are translated when they are shown, not when they are made."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


_translator: Translator = NullTranslations()


def translate_with(translator: Translator) -> None:
    """Let the application supply its catalogues, which this package may not import."""
    global _translator
    _translator = translator


@dataclass(frozen=True)
class Text:
    message: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""
    count: int = 0
    context: str = ""

    def __str__(self) -> str:
        if self.plural:
            words = _translator.ngettext(self.message, self.plural, self.count)
        elif self.context:
            words = _translator.pgettext(self.context, self.message)
        else:
            words = _translator.gettext(self.message)
        return words % dict(self.values) if self.values else words

    def about(self, **values: object) -> "Text":
        """The same words, with these values in their gaps."""
        return replace(self, values=tuple(values.items()))


def _(message: str, /, **values: object) -> Text:
    return Text(message, tuple(values.items()))


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Text:
    return Text(singular, (("count", count), *values.items()), plural, count)


def pgettext(context: str, message: str, /) -> Text:
    return Text(message, context=context)


def joined(separator: str, parts: Iterable[object]) -> Text:
    """Several texts as one, each still translated when it is shown."""
    values = tuple((str(number), part) for number, part in enumerate(parts))
    return Text(separator.join(f"%({number})s" for number, _part in values), values)


def one_of(items: Iterable[object]) -> str:
    """A list of alternatives in words: 3, 6 or 9."""
    *most, last = map(str, items)
    return str(_("%(most)s or %(last)s", most=", ".join(most), last=last)) if most else last


def all_of(items: Iterable[object]) -> str:
    """A list in words: Ada, Bo and Cy."""
    *most, last = map(str, items)
    return str(_("%(most)s and %(last)s", most=", ".join(most), last=last)) if most else last
