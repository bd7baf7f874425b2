"""The names that every match offers to its rules. The facts are read from the `Table`."""

from regimento.core.language.vocabulary import Event, Fact, Function, Kind, Setting, Word
from regimento.core.match.game import PUBLIC
from regimento.support.i18n import N_

BY_LOT = -2
PERIODS = {"round": "rodada", "turn": "vez"}

VOCABULARY: tuple[Word, ...] = (
    Kind("player", N_("Someone at the table. A player can stand for their side."), pt="jogador"),
    Kind("side", N_("A team, or a player who plays alone."), pt="lado"),
    Fact("players: list of player", N_("Everyone, in seating order."), pt="jogadores", fixed=True),
    Fact("sides: list of side", N_("The teams, or the players alone."), pt="lados", fixed=True),
    Fact("player: player", N_("The player on turn."), pt="jogador"),
    Fact("round: number", N_("The round, from 1."), pt="rodada"),
    Fact("score(side): number", N_("A side's points."), pt="placar", reads="scores[]"),
    Fact("side(player): side", N_("A player's side."), pt="lado", reads="side_of[]", fixed=True),
    Fact(
        "members(side): list of player",
        N_("A side's players, in the order in which the team was given."),
        pt="membros",
        reads="members[]",
        fixed=True,
    ),
    Fact(
        "partners(player): list of player",
        N_("The other players of the same side."),
        pt="parceiros",
        reads="partners[]",
        fixed=True,
    ),
    Fact(
        "opponents(side): list of player",
        N_("The players of every other side."),
        pt="adversários",
        reads="opponents[]",
        fixed=True,
    ),
    Fact(
        "after(player): player",
        N_("The next seat, clockwise."),
        pt="depois",
        reads="after[]",
        fixed=True,
    ),
    Fact(
        "before(player): player",
        N_("The previous seat."),
        pt="antes",
        reads="before[]",
        fixed=True,
    ),
    Function("first_seat: player", lambda: 0, N_("The first player listed."), pt="primeiro_lugar"),
    Fact(
        "seat(number): player",
        N_("Whoever has that seat, from 1 and round the table."),
        pt="lugar",
        fixed=True,
    ),
    Fact("name(player): text", N_("A player's name."), pt="nome", reads="names[]", fixed=True),
    Function(
        "referee: referee", lambda: PUBLIC, N_("Who settles what people must judge."), pt="árbitro"
    ),
    Function("chance: chance", lambda: BY_LOT, N_("Answers a question by seeded lot."), pt="sorte"),
    Fact("referee_on_turn: yes/no", N_("Whether the referee moves now."), pt="vez_do_árbitro"),
    Fact("time_taken: duration", N_("How long this move took."), pt="tempo_gasto"),
    Fact("over: yes/no", N_("Whether the match has ended."), pt="acabou"),
    Fact("winners: list of player", N_("Who won, once it has ended."), pt="vencedores"),
    Setting(
        "min_players: whole number",
        N_("The fewest players."),
        pt="mínimo_de_jogadores",
        default=2,
        fixed=True,
    ),
    Setting(
        "max_players: whole number",
        N_("The most players."),
        pt="máximo_de_jogadores",
        default=20,
        fixed=True,
    ),
    Setting(
        "default_teams: optional whole number",
        N_(
            "How many teams are formed, seat by seat, when none are given. Missing: all play alone."
        ),
        pt="equipes_padrão",
        default=None,
        fixed=True,
    ),
    Setting(
        "partners_alternate: yes/no",
        N_("Whether players change seats, if need be, so that the teams take turns."),
        pt="parceiros_alternam",
        default=False,
        fixed=True,
    ),
    Setting("next_player: player", N_("Who moves after the player on turn."), pt="próximo_jogador"),
    Setting(
        "round_ending: optional choice",
        N_("How the round or the match has just ended, for the simulator's count."),
        pt="fim_da_rodada",
        default=None,
    ),
    Setting(
        "lowest_wins: yes/no",
        N_("Tells the bots that points are bad, as the rules give the win to the lowest score."),
        pt="menor_vence",
        default=False,
        fixed=True,
    ),
    Setting(
        "only_referee_records: yes/no",
        N_("Whether the events that the rules declare are the referee's alone to record."),
        pt="só_o_árbitro_registra",
        default=False,
        fixed=True,
    ),
    Setting(
        "partners_may_step_in: yes/no",
        N_("Whether a partner of the player on turn may now take the turn over, by moving."),
        pt="parceiros_podem_assumir",
        default=False,
        since=3,
    ),
    Event("start", N_("The match begins, before the first deal."), pt="começar"),
    Event("deal", N_("A round has just been dealt."), pt="distribuir"),
    Event("turn_start", N_("The turn has just been given to a player."), pt="início_da_vez"),
)
