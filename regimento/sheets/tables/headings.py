"""What the usual headings mean, in English and Portuguese, whatever the league.

A heading is read word by word: what its column holds, and for which side. One word that is not
known makes the whole of it unknown, so `home_score` is a score and `home_coach` is nothing. The
names of a league's fields are read in the same way.
"""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from regimento.support.text import unaccented


class Holds(Enum):
    PERSON = auto()
    TEAM = auto()  # one name, which may be of several people
    PEOPLE = auto()
    SCORE = auto()
    PLACE = auto()
    DRAW = auto()
    MATCH = auto()  # what tells one match from the next
    DATE = auto()
    TIME = auto()
    ASIDE = auto()  # which is surely no result


NAMES = (Holds.PERSON, Holds.TEAM, Holds.PEOPLE)
WINNER, LOSER = "winner", "loser"
OWN = ("", "own")  # the side that has an opponent
LEADING = (
    "home",
    "white",
    "challenger",
    "own",
    WINNER,
)  # sides that come first, wherever they stand


class Heading(NamedTuple):
    holds: Holds | None = None  # none if it names only a side, as `Home` does
    side: str = ""
    rank: int = 0  # among columns that hold the same, the lowest is the one meant
    is_plural: bool = False


def _table(**groups: str) -> dict[str, str]:
    return {word: key for key, words in groups.items() for word in words.split()}


def _ranked(holds: Holds, *ranks: str) -> dict[str, tuple[Holds, int]]:
    return {word: (holds, rank) for rank, words in enumerate(ranks) for word in words.split()}


_SIDES = _table(
    home="home mandante mandantes casa host anfitriao man",
    away="away visitante visitantes visitor visitors visiting fora guest road vis",
    white="white brancas branco branca",
    black="black pretas negras preto preta",
    challenger="challenger desafiante",
    opponent="opponent opponents opp adversario adversaria adversarios oponente oponentes "
    "desafiado challenged rival",
    winner="winner winners winning won win vencedor vencedora vencedores vencedoras venceu "
    "ganhador ganhadora ganhadores ganhou vitoria",
    loser="loser losers losing lost perdedor perdedora perdedores perdedoras perdeu derrotado",
    own="your my our seu seus sua suas meu meus minha minhas",
    red="red vermelho vermelha",
    blue="blue azul",
    green="green verde",
    yellow="yellow amarelo amarela",
)
_NUMBERS = {
    word: str(number)
    for words in ("one two three four", "um dois tres quatro")
    for number, word in enumerate(words.split(), 1)
}
_ORDINALS = {
    word: str(number)
    for words in ("first second third fourth fifth", "primeiro segundo terceiro quarto quinto")
    for number, word in enumerate(words.split(), 1)
} | dict.fromkeys(("last", "ultimo"), "99")
_NOUNS = (
    _ranked(
        Holds.PERSON,
        "player jogador jogadora atleta participante participant competitor person piloto driver "
        "partner parceiro parceira attack offense offence ataque defense defence defesa goalie",
        "name nome",
    )
    | _ranked(Holds.TEAM, "team time equipe equipa club clube side lado selecao squad")
    | _ranked(
        Holds.PEOPLE,
        "players jogadores jogadoras participants participantes pair dupla names nomes",
    )
    | _ranked(
        Holds.SCORE,
        "ft",
        "score scores goals goal gols gol golos placar placares pontuacao runs",
        "sets frames legs games wins vitorias",
        "points pontos pts vp",
        "result resultado res outcome",
    )
    | _ranked(
        Holds.PLACE,
        "place places placement position positions pos colocacao colocacoes colocado lugar "
        "posicao posicoes finish finishing",
        "rank ranks ranking classificacao",
        "order ordem",
    )
    | _ranked(Holds.DRAW, "draw drawn tie tied empate empatada empatou")
    | _ranked(
        Holds.MATCH,
        "game match partida jogo play fixture confronto race corrida session table mesa board "
        "tabuleiro round rodada rodata matchday",
    )
    | _ranked(Holds.DATE, "date data datetime", "dia day when quando played", "timestamp carimbo")
    | _ranked(Holds.TIME, "hora horario hour kickoff ko")
    | _ranked(
        Holds.ASIDE,
        "note notes remark remarks comment comments comentario comentarios obs observacao "
        "observacoes anotacao anotacoes venue location local stadium estadio arena city cidade "
        "country pais referee arbitro juiz season temporada year ano month mes week wk semana div "
        "division divisao league liga competition campeonato tournament torneio group grupo stage "
        "fase attendance publico email neutral campo court quadra tv "
        "duration duracao length minutes minutos tempo rounds turns",
    )
)
POINTS = _NOUNS["points"][1]
"""From this rank on, a figure may be of the standings, and not of the match."""
_COUNTING = frozenset(("id", "no", "n", "nr", "num", "number", "numero"))
_FILLER = re.compile("s|of|the|d[eoa]s?|o|who|quem|qual|foi|was|final|total|count|scored|marcados")
_SHORTHANDS = {
    "fthg": "ft home",
    "ftag": "ft away",
    "ftr": "result",
    "fulltime": "ft",
    "gm": "home goals",
    "gv": "away goals",
    "golsm": "home goals",
    "golsv": "away goals",
    "runnerup": "2nd",
    "vice": "2nd",
    "otherplayers": "losers",
    "outrosjogadores": "losers",
    "whoplayed": "players",
    "quemjogou": "players",
    "gameplayed": "game",
    "didyouwin": "winner",
    "vocevenceu": "winner",
    "voceganhou": "winner",
    "defender": "opponent",
    "gf": "my goals",
    "gp": "my goals",
    "goalsfor": "my goals",
    "golspro": "my goals",
    "ga": "opponent goals",
    "gc": "opponent goals",
    "goalsagainst": "opponent goals",
    "golscontra": "opponent goals",
    "hg": "home goals",
    "ag": "away goals",
    "hgoal": "home goals",
    "vgoal": "away goals",
    "hscore": "home score",
    "ascore": "away score",
    "wscore": "winner score",
    "lscore": "loser score",
    "wsets": "winner sets",
    "lsets": "loser sets",
    "wteam": "winner team",
    "lteam": "loser team",
    "whiteid": "white",
    "blackid": "black",
    "visitorneutral": "away",
    "homeneutral": "home",
    "carimbodedatahora": "timestamp",
}
_WORD = re.compile(
    r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+(?:st|nd|rd|th|[ºª°o](?![a-z]))?|[^\W\d_]+|[∑%<>]"
)
_RUN_TOGETHER = re.compile(
    "|".join(sorted((w for w in (*_SIDES, *_NOUNS) if len(w) > 3), key=len, reverse=True))
)
_BEFORE_A_NUMBER = {"p": "player", "j": "player", "t": "team"}


def words_of(text: str) -> list[str]:
    bare = re.sub(r"\(.*\)$", "", text[:200])
    # The side may be what is in brackets, as in Gols (mandante).
    inside = text[len(bare) : 200].strip("()").lower()
    is_free = not (inside in _SIDES or inside.isdecimal() or re.match(r"ht|half|1. ?t|pen", inside))
    words = [word.lower() for word in _WORD.findall(unaccented(bare if is_free else text[:200]))]
    whole = "".join(words).replace("fulltime", "ft")
    if short := _SHORTHANDS.get(whole):
        return short.split()
    found: list[str] = []
    for word in " ".join(words).replace("full time", "ft").split():
        pieces = _RUN_TOGETHER.findall(word)
        found += pieces if word not in _NOUNS and "".join(pieces) == word else [word]
    return found


@lru_cache(maxsize=4096)
def meaning(text: str, sides: tuple[str, ...] = ()) -> Heading | None:
    """`sides` are more words that name one, such as those that a sheet's columns start with."""
    words = [word for word in words_of(text) if not _FILLER.fullmatch(word)] or words_of(text)
    if words in (["last", "name"], ["first", "name"]):
        return None
    if words in (["total"], ["final"]):
        return Heading(Holds.SCORE, rank=3)
    if dates := [_NOUNS[word][1] for word in words if _NOUNS.get(word, (None,))[0] is Holds.DATE]:
        return Heading(Holds.DATE, rank=min(dates))
    nouns: list[tuple[Holds, int]] = []
    named, numbers = list[str](), list[str]()
    is_ordinal = False
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word in _SIDES or word in sides:
            named.append(_SIDES.get(word, word))
        elif word in _BEFORE_A_NUMBER and following.isdecimal():
            nouns.append(_NOUNS[_BEFORE_A_NUMBER[word]])
        elif noun := _NOUNS.get(word):
            nouns.append(noun)
        elif number := _NUMBERS.get(word) or _ORDINALS.get(word) or _mark(word):
            is_ordinal |= word in _ORDINALS or (word[0].isdecimal() and not word.isdecimal())
            # In Player 1 Team 2 it is the team's number that tells the side.
            is_of_team = bool(nouns) and nouns[-1][0] is Holds.TEAM
            numbers.insert(0 if is_of_team else len(numbers), number)
        elif word not in _COUNTING:
            return None
    kinds = {holds for holds, _rank in nouns}
    if _COUNTING.intersection(words):
        is_match = kinds <= {Holds.MATCH} and not named and not numbers
        return Heading(Holds.MATCH) if is_match else None
    if len(set(named)) > 1 or not (nouns or named or numbers):
        return None
    side = next(iter(named + numbers), "")
    if is_ordinal and not named and kinds <= {Holds.PLACE}:
        return Heading(Holds.PLACE, side, rank=-1)
    return _combined(nouns, side, any(word.endswith(("ers", "res", "ras")) for word in words))


def _mark(word: str) -> str:
    """The number or the letter of a side."""
    found = re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th|[ºª°o])?|([a-f])", word)
    return "" if not found else found[2] or str(int(found[1]))


def _combined(nouns: list[tuple[Holds, int]], side: str, is_plural: bool) -> Heading | None:
    """Of `Team 1 Score` or `Match Result`, one noun says what is held and the other whose it is."""
    kinds = {holds for holds, _rank in nouns}
    if not kinds:
        return Heading(None, side, is_plural=is_plural)
    if not side and kinds == {Holds.MATCH, Holds.PERSON} and (Holds.PERSON, 0) not in nouns:
        return Heading(Holds.MATCH)  # Game Name
    if len(kinds) > 1 or side in (WINNER, LOSER):
        kinds.discard(Holds.MATCH)
    if kinds & {Holds.SCORE, Holds.PLACE}:
        kinds.difference_update(NAMES)
    elif len(kinds) > 1 and kinds <= set(NAMES):
        is_named = (Holds.PERSON, 1) in nouns and (Holds.PERSON, 0) not in nouns
        kinds = kinds - {Holds.PERSON} if is_named else kinds - {Holds.TEAM}
    if not kinds:
        return Heading(None, side, is_plural=is_plural)
    holds = kinds.pop()
    if kinds or (side and holds not in (*NAMES, Holds.SCORE, Holds.PLACE)):
        return None
    return Heading(holds, side, min(rank for each, rank in nouns if each is holds), is_plural)
