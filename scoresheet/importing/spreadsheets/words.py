"""The words that people put in a spreadsheet of results, in our languages.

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
    "day": "day tag dag jour dia spieltag evening night abend",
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
    "score": "score scores points point pts punkte punktzahl poeng poang puntos puntuacion puntaje",
    "result": "result ergebnis resultat resultado",
    "box": "box category kategorie kategori categorie categoria feld casilla",
    "state": "state status etat estado",
    "note": "note notes comment comments remark remarks notiz notizen bemerkung bemerkungen "
    "kommentar notat noter anteckning commentaire remarque nota notas comentario comentarios "
    "observaciones",
    "other": "place rank position platz rang placering plassering winner won wins sieger gewinner "
    "vinder vinner vinnare gagnant vainqueur ganador year jahr ar annee month monat maned manad "
    "mois week woche uge uke vecka semaine time zeit uhrzeit tid heure duration dauer minutes "
    "average avg mean schnitt durchschnitt snitt moyenne difference diff differenz margin players "
    "rounds location venue where ort sted plats lieu weekday wochentag highscore highest lowest "
    "puesto posicion lugar ganadora victorias mes semana hora duracion promedio diferencia "
    "jugadores rondas",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_SUMS = re.compile(
    r"(grand |sub ?|sous |zwischen|gesamt|end)?"
    r"(total[st]?|totaux|totales|sum(s|men?|ma|a)?|gesamt|insgesamt|i alt|sammenlagt)\b"
    r"|(average|avg|mean|median|(durch)?schnitt|mittelwert|(gjennom|genom)?snitt|gennemsnit|medel"
    r"|moyenne|promedio|wins|siege|sejre|seire|vinster|victoires|victorias"
    r"|maximum|minimum|high ?score)\b"
)
_UNFINISHED = (
    "unfinished nichtbeendet ikkefærdigt ikkeferdig intefardigspelat inachevee sinterminar"
)
_ENDED_EARLY = (
    "endedearly vorzeitigbeendet afsluttetførtid avsluttettidlig avslutatifortid partieecourtee "
    "interrumpida"
)
_BOXES = (
    "ones aces twos threes einser zweier dreier enere toere treere ettor tvaor treor "
    "fullhouse full chance sjanse chans bonus brelan carre unos doses treses azar bono "
    "trio poker escalera"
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
    return _MEANINGS.get(word, "")


def is_only_a_number(heading: str) -> bool:
    """Whether the heading says "No." or "#", but not of what."""
    return _key(heading) in ("", *_ANY_NUMBER.split())


def labels_sums(cell: str) -> bool:
    return cell in ("Σ", "∑", "Ø", "⌀") or _SUMS.match(plain(cell)) is not None


def names_a_box(cell: str) -> bool:
    return _key(cell) in _BOXES.split()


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
