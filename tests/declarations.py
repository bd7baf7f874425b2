"""Made-up declarations that between them use every type."""

from regimento.core.league.events import Choice, Event, Events, Field, ListOf, Record, Scalar

MEMBER, WHOLE, NUMBER = Scalar.MEMBER, Scalar.WHOLE, Scalar.NUMBER


def optional(name, type_, **more):
    return Field(name, type_, required=False, **more)


ELIMINATION = Record(
    (
        Field("by", MEMBER, spellings=("por",)),
        Field("victim", MEMBER, spellings=("vítima",)),
        Field("was_objective", Scalar.YES_NO, default=False),
        Field("last_move", Scalar.YES_NO, default=False),
    )
)
MATCH = (
    Field("players", ListOf(MEMBER), spellings=("jogadores",)),
    Field("winner", MEMBER, spellings=("vencedor",)),
    optional("objective", WHOLE, spellings=("objetivo",)),
    optional("host", MEMBER, spellings=("anfitrião",)),
    optional("promoter", MEMBER),
    Field("excused", ListOf(MEMBER), default=[]),
    Field("eliminations", ListOf(ELIMINATION), default=[]),
)
ENROL = (
    Field("player", MEMBER, spellings=("jogador",)),
    optional("invited_by", MEMBER),
    Field("watched", WHOLE, default=0),
    Field("experienced", Scalar.YES_NO, default=False),
    Field("approved_by", ListOf(MEMBER), default=[]),
    Field("fee_paid", Scalar.YES_NO, default=True),
)
PLAYER = Field("player", MEMBER)
EXTRA = (
    optional("amount", NUMBER),
    optional("note", Scalar.TEXT),
    optional("until", Scalar.DATE),
    optional("colour", Choice(("white", "black"), (("brancas", "white"),))),
    optional("scores", ListOf(Record((PLAYER, Field("points", NUMBER), optional("bonus", WHOLE))))),
    optional("sides", ListOf(ListOf(MEMBER))),
    optional("rounds", ListOf(NUMBER)),
    optional("tags", ListOf(Scalar.TEXT)),
    optional("model_config", WHOLE),
)
CLUB = Events(
    [
        Event("match", MATCH, ("partida",)),
        Event("enrol", ENROL, ("inscrição",)),
        Event("withdraw", (PLAYER,)),
        Event("decline", (PLAYER,)),
        Event("punish", (PLAYER, Field("votes", WHOLE), optional("offence", Scalar.TEXT))),
        Event("revise_target", (PLAYER, Field("by", WHOLE))),
        Event("extra", EXTRA),
    ]
)
SIDES = (Field("home", MEMBER), Field("away", MEMBER))
FOOTBALL = Events(
    [
        Event("match", (*SIDES, optional("home_goals", WHOLE), optional("away_goals", WHOLE))),
        Event("deduction", (Field("team", MEMBER), Field("points", WHOLE))),
    ]
)
