"""The questions that the engine puts to a league's rules when it pairs a round."""

from regimento.core.language import orders
from regimento.core.language.vocabulary import Function, Setting, Word
from regimento.support.i18n import N_

PAIRING: tuple[Word, ...] = (
    Setting(
        "next_round: optional whole number",
        N_("The number of the round to be paired next. Left unsaid, the league has no rounds."),
        pt="próxima_rodada",
        default=None,
        since=3,
    ),
    Setting(
        "set_boards: optional list of list of member",
        N_("Who sits at each board in that round. Left unsaid, the cheapest boards are sought."),
        pt="mesas_fixadas",
        default=None,
        since=3,
    ),
    Setting(
        "to_be_paired: list of member",
        N_("Those for whom boards are sought. The earliest get the first boards."),
        pt="a_emparceirar",
        default=(),
        since=3,
    ),
    Setting(
        "may_meet(member, other: member): yes/no",
        N_("Whether two may sit at one board. Left unsaid, any may."),
        pt="podem_se_enfrentar",
        default=lambda _one, _other: True,
        since=3,
    ),
    Setting(
        "cost_of_meeting(member, other: member): list of number",
        N_(
            "What counts against two being opponents, in order of priority. The first costs of a "
            "round add up to as little as they can, then the second, and so on."
        ),
        pt="custo_do_confronto",
        default=lambda _one, _other: (),
        since=3,
    ),
    Setting(
        "cost_of_partnering(member, other: member): list of number",
        N_("The same, for two on one side. It is added to the costs of meeting, place by place."),
        pt="custo_da_parceria",
        default=lambda _one, _other: (),
        since=3,
    ),
    Setting(
        "first_to_sit_out: optional list of member",
        N_(
            "Who may be left without a board: the first of these, if the rest can then be paired. "
            "Left unsaid, it is the last to be paired."
        ),
        pt="primeiros_a_folgar",
        default=None,
        since=3,
    ),
    Setting(
        "equally_due_to_sit_out(member, other: member): yes/no",
        N_(
            "Whether two neighbours in that list are level, so that, with two to a board, the one "
            "who leaves the smaller first cost sits out. Left unsaid, no."
        ),
        pt="empatados_para_folgar",
        default=lambda _one, _other: False,
        since=3,
    ),
    Setting(
        "goes_first(member, other: member): yes/no",
        N_("Whether the earlier of two who are paired takes the first seat. Left unsaid, yes."),
        pt="sai_primeiro",
        default=lambda _one, _other: True,
        since=3,
    ),
    Setting(
        "sides_per_board: whole number",
        N_("How many sides a full board has."),
        pt="lados_por_mesa",
        default=2,
        within=range(2, 21),
        since=3,
    ),
    Setting(
        "fewest_sides_per_board: optional whole number",
        N_("How many sides a board needs. Left unsaid, it must be full."),
        pt="mínimo_de_lados_por_mesa",
        default=None,
        within=range(2, 21),
        since=3,
    ),
    Setting(
        "seats_per_side: whole number",
        N_("How many of those to be paired make up a side."),
        pt="lugares_por_lado",
        default=1,
        within=range(1, 12),
        since=3,
    ),
    Function(
        "kept_apart(count: number): list of number",
        orders.kept_apart,
        N_(
            "The numbers from 1 to a power of two that is at least the count, with the lowest as "
            "far apart as can be: 1, 8, 4, 5, 2, 7, 3, 6."
        ),
        pt="afastados",
        steps=2000,
        since=2,
    ),
)
