"""Made-up declarations that between them use every type."""

from regimento.core.language.types import (
    DATE,
    MEMBER,
    NUMBER,
    TEXT,
    WHOLE,
    YES_NO,
    Field,
    list_of,
    one_of,
    record_of,
)
from regimento.core.league.events import DeclaredEvent, Events


def optional(name, kind, **more):
    return Field(name, kind, default=None, **more)


ELIMINATION = record_of(
    (
        Field("by", MEMBER, pt="por"),
        Field("victim", MEMBER, pt="vítima"),
        Field("was_objective", YES_NO, default=False),
        Field("last_move", YES_NO, default=False),
    )
)
MATCH = (
    Field("players", list_of(MEMBER), pt="jogadores"),
    Field("winner", MEMBER, pt="vencedor"),
    optional("objective", WHOLE, pt="objetivo"),
    optional("host", MEMBER, pt="anfitrião"),
    optional("promoter", MEMBER),
    Field("excused", list_of(MEMBER), default=()),
    Field("eliminations", list_of(ELIMINATION), default=()),
)
ENROL = (
    Field("player", MEMBER, pt="jogador"),
    optional("invited_by", MEMBER),
    Field("watched", WHOLE, default=0),
    Field("experienced", YES_NO, default=False),
    Field("approved_by", list_of(MEMBER), default=()),
    Field("fee_paid", YES_NO, default=True),
)
PLAYER = Field("player", MEMBER)
EXTRA = (
    optional("amount", NUMBER),
    optional("note", TEXT),
    optional("until", DATE),
    optional("colour", one_of("white", "black")._replace(spellings=(("white", "brancas"),))),
    optional(
        "scores", list_of(record_of((PLAYER, Field("points", NUMBER), optional("bonus", WHOLE))))
    ),
    optional("sides", list_of(list_of(MEMBER))),
    optional("rounds", list_of(NUMBER)),
    optional("tags", list_of(TEXT)),
    optional("model_config", WHOLE),
)
CLUB = Events(
    [
        DeclaredEvent("match", MATCH, "partida"),
        DeclaredEvent("enrol", ENROL, "inscrição"),
        DeclaredEvent("withdraw", (PLAYER,)),
        DeclaredEvent("decline", (PLAYER,)),
        DeclaredEvent("punish", (PLAYER, Field("votes", WHOLE), optional("offence", TEXT))),
        DeclaredEvent("revise_target", (PLAYER, Field("by", WHOLE))),
        DeclaredEvent("extra", EXTRA),
    ]
)
SIDES = (Field("home", MEMBER), Field("away", MEMBER))
FOOTBALL = Events(
    [
        DeclaredEvent(
            "match", (*SIDES, optional("home_goals", WHOLE), optional("away_goals", WHOLE))
        ),
        DeclaredEvent("deduction", (Field("team", MEMBER), Field("points", WHOLE))),
    ]
)
