"""The names that every league offers to its rules. The facts are read from the `LeagueState`."""

from regimento.core.language import orders
from regimento.core.language.vocabulary import Choices, Event, Fact, Function, Kind, Setting, Word
from regimento.core.league.pairing_words import PAIRING
from regimento.support.i18n import N_

PERIODS = {"season": "temporada"}

MONTHS = {
    "January": "janeiro",
    "February": "fevereiro",
    "March": "março",
    "April": "abril",
    "May": "maio",
    "June": "junho",
    "July": "julho",
    "August": "agosto",
    "September": "setembro",
    "October": "outubro",
    "November": "novembro",
    "December": "dezembro",
}

_CALENDAR: tuple[Word, ...] = (
    Kind("period", N_("One season, or all time. State can be kept `per period`."), pt="período"),
    Choices("month_name", N_("A month of the year."), MONTHS, pt="nome_do_mês"),
    Fact("date: date", N_("The day of the event, or the day that a table shows."), pt="data"),
    Fact(
        "season: whole number",
        N_("The season, named by its first year."),
        pt="temporada",
        reads="season_in_rules",
    ),
    Fact(
        "season_number: whole number",
        N_("Which of that year's seasons it is, from 1."),
        pt="número_da_temporada",
        since=2,
    ),
    Fact("this_season: period", N_("The season under way."), pt="esta_temporada"),
    Fact("all_time: period", N_("Every season together."), pt="todos_os_tempos"),
    Fact("periods: list of period", N_("This season, and all time."), pt="períodos"),
    Setting(
        f"season_starts_in: one of {'|'.join(MONTHS)}",
        N_("The month in which a season starts."),
        pt="mês_de_início_da_temporada",
        default="January",
    ),
    Setting(
        "season_starts_on: whole number",
        N_("The day of that month on which a season starts."),
        pt="dia_de_início_da_temporada",
        default=1,
    ),
    Setting(
        "months_per_season: whole number",
        N_("How long a season lasts. A year's last season is cut short if it does not fit."),
        pt="meses_por_temporada",
        default=12,
        within=range(1, 13),
        since=2,
    ),
    Event("month_start", N_("A month has just begun."), pt="início_do_mês", since=2),
    Event("month_end", N_("A month's last day is over."), pt="fim_do_mês", since=2),
    Event("season_start", N_("A season has just begun."), pt="início_da_temporada"),
    Event(
        "season_end",
        N_("A season is on its last day. Its titles are then given, and its state is reset."),
        pt="fim_da_temporada",
    ),
)

_BALLOTS: tuple[Word, ...] = (
    Setting(
        "electorate: list of member",
        N_("Who may vote on an amendment, fixed when it is proposed."),
        pt="eleitorado",
        default=(),
    ),
    Setting(
        "may_propose(member): yes/no",
        N_("Whether someone may propose an amendment. Left unsaid, the electorate may."),
        pt="pode_propor",
        default=None,
    ),
    Setting(
        "passes: yes/no",
        N_("Whether the votes carry an amendment. Left unsaid, the rules cannot be amended."),
        pt="aprovada",
        default=False,
    ),
    Fact("votes_for: whole number", N_("The ballot's votes in favour."), pt="votos_a_favor"),
    Fact("votes_against: whole number", N_("The ballot's votes against."), pt="votos_contra"),
    Fact("abstentions: whole number", N_("The ballot's abstentions."), pt="abstenções"),
    Fact("votes_cast: whole number", N_("The votes in favour and against."), pt="votos_válidos"),
    Fact("electors: list of member", N_("The ballot's electorate."), pt="eleitores"),
    Fact("supporters: list of member", N_("Who voted in favour, by name."), pt="favoráveis"),
    Fact("objectors: list of member", N_("Who voted against, by name."), pt="contrários"),
    Fact("proposer: optional member", N_("Who made the proposal."), pt="proponente"),
    Fact("opened_on: date", N_("The day on which the ballot opened."), pt="aberta_em", since=2),
    Fact("closed_on: date", N_("The day on which the ballot closes."), pt="encerrada_em", since=2),
    Setting(
        "ballot_lasts: optional duration",
        N_("How long after its opening a ballot takes votes. It then closes by itself."),
        pt="duração_da_votação",
        default=None,
        since=2,
    ),
    Setting(
        "secret_ballot: yes/no",
        N_("Whether a ballot shows only who voted and, once it has closed, the totals."),
        pt="votação_secreta",
        default=False,
        since=2,
    ),
    Setting(
        "counted_at_close: yes/no",
        N_("Whether the count reads the league as it is at the close, and not at the opening."),
        pt="apurada_no_encerramento",
        default=False,
        since=2,
    ),
    Setting(
        "rival_score: optional number",
        N_(
            "Of rival proposals that carry, the highest takes effect, or the earliest in a tie. "
            "Left unsaid, it is the votes in favour less those against."
        ),
        pt="força_da_concorrente",
        default=None,
        since=2,
    ),
)

_ELECTIONS: tuple[Word, ...] = (
    Setting(
        "elective_offices: optional list of text",
        N_("The offices that are filled by election. Left unsaid, any may be."),
        pt="cargos_eletivos",
        default=None,
        since=2,
    ),
    Setting(
        "may_stand_for(member, office: text): yes/no",
        N_("Whether someone may be nominated for an office. Left unsaid, the electorate may."),
        pt="pode_concorrer_a",
        default=None,
        since=2,
    ),
    Setting(
        "wins_election: yes/no",
        N_(
            "Whether the nominee who leads is elected, with all other votes cast read as against. "
            "Left unsaid, it takes more than half."
        ),
        pt="vence_a_eleição",
        default=None,
        since=2,
    ),
    Setting(
        "runoff_places: whole number",
        N_("How many nominees go on to a run-off when nobody is elected."),
        pt="vagas_no_segundo_turno",
        default=2,
        since=2,
    ),
    Fact("office_at_stake: text", N_("The election's office."), pt="cargo_em_disputa", since=2),
    Fact("is_runoff: yes/no", N_("Whether it is a run-off."), pt="é_segundo_turno", since=2),
    Fact(
        "officer(office: text): optional member",
        N_("Who was last elected to an office."),
        pt="ocupante_do_cargo",
        since=2,
    ),
    Fact(
        "elected_on(office: text): optional date",
        N_("The day on which someone was last elected to an office."),
        pt="eleito_em",
        since=2,
    ),
)

_REPORTS: tuple[Word, ...] = (
    Setting(
        "may_report(member): yes/no",
        N_("Whether someone may report an event. Left unsaid, those whom it names may."),
        pt="pode_informar",
        default=None,
        since=3,
    ),
    Setting(
        "may_confirm(member): yes/no",
        N_("Whether someone may confirm another's report. Left unsaid, the other side may."),
        pt="pode_confirmar",
        default=None,
        since=3,
    ),
    Setting(
        "needs_confirmation: yes/no",
        N_("Whether a member's report waits to be confirmed before it counts."),
        pt="exige_confirmação",
        default=True,
        since=3,
    ),
    Setting(
        "secretary_records: list of text",
        N_("The events that only the secretary records."),
        pt="a_secretaria_registra",
        default=(),
        since=3,
    ),
    Fact("reporter: optional member", N_("Who made the report."), pt="informante", since=2),
    Fact(
        "event_reported: text",
        N_("The name with which the reported event was declared."),
        pt="evento_informado",
        since=2,
    ),
    Fact(
        "people_named: list of member",
        N_("Everyone whom the report names."),
        pt="pessoas_citadas",
        since=2,
    ),
    Fact(
        "other_side: list of member",
        N_("Those whom the report names, and who are not on the reporter's side."),
        pt="outro_lado",
        since=2,
    ),
)

_PAGES: tuple[Word, ...] = (
    Setting(
        "dues_table: optional text",
        N_("The table of what each member owes. Left unsaid, any that is named for money."),
        pt="tabela_de_débitos",
        default=None,
        since=3,
    ),
    Setting(
        "invitations_table: optional text",
        N_("The table of who is asked to play next. Left unsaid, the first that is named so."),
        pt="tabela_de_convites",
        default=None,
        since=3,
    ),
    Setting(
        "members_heading: optional wording",
        N_("What the site calls the members, such as Teams. Left unsaid, the main table tells."),
        pt="título_dos_membros",
        default=None,
        since=3,
    ),
    Setting(
        "members_only: list of text",
        N_(
            "The tables, events, titles and kept values that a public site keeps from strangers, "
            "besides money, votes and whatever has no bearing on the main table."
        ),
        pt="só_para_membros",
        default=(),
        since=3,
    ),
    Setting(
        "open_to_public: list of text",
        N_("The tables, events, titles and kept values that a public site shows all the same."),
        pt="aberto_ao_público",
        default=(),
        since=3,
    ),
)

VOCABULARY: tuple[Word, ...] = (
    Kind("member", N_("A person or a team, known by name."), pt="membro"),
    Fact(
        "members: list of member",
        N_("Everyone named in an event so far, this one included."),
        pt="membros",
    ),
    Kind(
        "thing",
        N_("The name of something that is no member, such as a game. Case makes no difference."),
        pt="coisa",
        since=2,
    ),
    Fact(
        "things: list of thing",
        N_("Every thing named in an event so far, this one included."),
        pt="coisas",
        since=2,
    ),
    Function("name(thing): text", str, N_("A thing's name."), pt="nome", since=2),
    Kind(
        "finishing_order",
        N_("Members in order, typed Ana, Bia=Caio for a dead heat. Written: finishing order."),
        pt="ordem_de_chegada",
        since=2,
    ),
    Function(
        "places_in(finishing_order, member): list of number",
        orders.places_in,
        N_("The places that someone takes up: [2, 3] in a dead heat for second."),
        pt="lugares_em",
        since=2,
    ),
    Setting(
        "game: optional text",
        N_("The ruleset under which the league's matches are played."),
        pt="jogo",
        default=None,
    ),
    Setting(
        "reminders: list of wording",
        N_("What the secretary has yet to do. Each is shown when an event brings it about."),
        pt="lembretes",
        default=(),
    ),
    Setting(
        "main_table: optional text",
        N_("The name of the table that is shown first, and when none is named."),
        pt="tabela_principal",
        default=None,
        since=2,
    ),
    *_PAGES,
    *_CALENDAR,
    *_BALLOTS,
    *_ELECTIONS,
    *PAIRING,
    *_REPORTS,
)
