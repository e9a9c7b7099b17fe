"""Where the user is, which decides the order of a date, the paper and a spreadsheet's commas."""

import locale
import os
import re
from typing import NamedTuple

# Windows spells a locale out, as "English_Canada". Only those that use Letter are needed.
_SPELLED_OUT = {
    "Belize": "BZ",
    "Canada": "CA",
    "Chile": "CL",
    "Colombia": "CO",
    "Costa Rica": "CR",
    "El Salvador": "SV",
    "Guatemala": "GT",
    "Mexico": "MX",
    "Nicaragua": "NI",
    "Panama": "PA",
    "Philippines": "PH",
    "Puerto Rico": "PR",
    "United States": "US",
    "Venezuela": "VE",
}
_MONTH_FIRST = ("US", "CA", "PH", "PR", "AS", "GU", "MP", "UM", "VI")
_SPANISH_WITH_A_POINT = re.compile("419|BZ|CU|DO|GT|HN|MX|NI|PA|PE|PR|SV|US")


class Region(NamedTuple):
    """Either part is empty where the locale does not give it."""

    language: str
    country: str  # "GB", or a number such as Latin America's "419"

    @property
    def puts_the_day_first(self) -> bool:
        if self.country:
            return self.country not in _MONTH_FIRST
        return self.language not in ("", "en", "c", "posix", "*")

    @property
    def writes_spanish_with_a_point(self) -> bool:
        """Whether two and a half is 2.5 there, not 2,5 as in Spain."""
        return _SPANISH_WITH_A_POINT.fullmatch(self.country) is not None


def named(name: str) -> Region:
    """The region of "en-US", "en_US.UTF-8", "English_Canada", or an Accept-Language header."""
    language, *parts = re.split(r"[-_]", re.split(r"[,;.@]", name)[0].strip())
    for part in parts:
        if re.fullmatch(r"[A-Za-z]{2}|\d{3}", part):
            return Region(language.lower(), part.upper())
    spelled = (code for country, code in _SPELLED_OUT.items() if country in name)
    return Region(language.lower(), next(spelled, ""))


def of_machine(category: str) -> Region:
    """`category` is the variable for the custom in question, such as LC_PAPER."""
    for variable in ("LC_ALL", category, "LANG"):
        if name := os.environ.get(variable):
            return named(name)
    return named(locale.getlocale()[0] or "")


def with_formats_of(region: Region, language: str) -> str:
    """The language to activate in Django, whose plain English is American and Spanish Spain's."""
    if language == "es" and region.writes_spanish_with_a_point:
        return "es-419"
    return "en-gb" if language == "en" and region.puts_the_day_first else language
