"""The headings that people write, in our languages. They decide only what figures cannot.

They are listed here, not translated, because a file outlives the catalogue that wrote it.
"""

import re
import unicodedata
from functools import cache

from django.conf import settings
from django.utils import translation

from rules.game import Game
from rules.registry import GAMES

from ...past.exporting import as_text

_ANY_NUMBER = "number nummer numero no nr n num id"
_HEADINGS = {
    "date": "date datum dato fecha when wann played playedon playedat dateplayed gamedate "
    "spieldatum timestamp datetime",
    "game": "game spiel spil spill spel jeu juego partie partida gamename gametype variant",
    "number": f"{_ANY_NUMBER} gameid gameno gamenr gamenumber gameseq match matchid spielnr "
    "spielnummer spilnr spillnr spelnr",
    "round": "round runde runda omgang manche tour ronda turn",
    "player": "player playername name names who person spieler spielerin spielername wer spiller "
    "navn spelare namn joueur joueuse nom prenom jugador jugadora nombre",
    "grand total": "grandtotal finaltotal finalscore totalscore totalpoints recordedtotal "
    "endsumme gesamtsumme gesamtpunkte gesamtpunktzahl endstand totalgeneral scorefinal "
    "totalfinal puntuacionfinal puntajefinal",
    "total": "total totals sum gesamt summe ialt totalt summa somme suma",
    "score": "score scores points point pts punkte punktzahl poeng poang puntos puntuacion puntaje "
    "result ergebnis resultat resultado",
    "state": "state status etat estado",
    "note": "note notes comment comments remark remarks notiz notizen bemerkung bemerkungen "
    "kommentar notat noter anteckning commentaire remarque nota notas comentario comentarios "
    "observaciones",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
TOTALS = ("grand total", "total", "score")  # the meanings, from the surest
_UNFINISHED = (
    "unfinished nichtbeendet ikkefærdigt ikkeferdig intefardigspelat inachevee sinterminar"
)
_ENDED_EARLY = (
    "endedearly vorzeitigbeendet afsluttetførtid avsluttettidlig avslutatifortid partieecourtee "
    "interrumpida"
)


def plain(text: str) -> str:
    """Its words in small letters, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def _key(text: str) -> str:
    return plain(text).replace(" ", "")


def meaning(heading: str) -> str:
    """What a heading says that its column holds: "Score 2" and "Score (pts)" are "score"."""
    if heading.endswith("#"):
        return "number"
    word = _key(re.sub(r"[(\[].*", "", heading[:200])).rstrip("0123456789")
    return _MEANINGS.get(word, "score" if "total" in word else "")


def stem(heading: str) -> str | None:
    """What "Game 1" and "Game 2" share. None for a heading without a number."""
    return re.sub(r"[\d\W]", "", heading.casefold()) if re.search(r"\d", heading) else None


def is_only_a_number(heading: str) -> bool:
    """Whether the heading says "No." or "#", but not of what."""
    return _key(heading) in ("", *_ANY_NUMBER.split())


def says_unfinished(cell: str) -> bool:
    return _key(cell) in _UNFINISHED.split()


def says_ended_early(cell: str) -> bool:
    return _key(cell) in _ENDED_EARLY.split()


def unguarded(cell: str) -> str:
    """The text without the apostrophe that our export puts before a formula or a number."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def game_named(name: str) -> Game | None:
    return _game_names().get(_key(name))


def game_mentioned(title: str) -> Game | None:
    """The one game that a title speaks of: "Maxi Yatzy nights" does not speak of Yatzy."""
    text = _key(title)
    found = set()
    for name in sorted(_game_names(), key=len, reverse=True):
        if name in text:
            text = text.replace(name, " ")
            found.add(_game_names()[name])
    return found.pop() if len(found) == 1 else None


@cache
def _game_names() -> dict[str, Game]:
    names = {_key(key): game for key, game in GAMES.items()}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names = {_key(str(game.name)): game for game in GAMES.values()} | names
    return names
