"""What a table or an event is about, where the rules do not say: a guess from what it is called."""

import re
from collections.abc import Iterator

from regimento.core.language.program import Program
from regimento.core.language.typed import TableRules
from regimento.core.league.standings.tables import main_table
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.support.text import plain, unaccented


def _words(listed: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])({'|'.join(listed.split())})(e?s)?(?![a-z])")


MONEY = _words(
    "dues fee pay paying payer payment paid unpaid owe owed owing debt debtor arrears charge "
    "charged fine fined subscription subs bill invoice money cash amount price refund donation "
    "deposit loan kitty tab treasury expense contribution levy rent account "
    "mensalidade anuidade taxa c?ota quota paga pagar pagamento pago pagou pagante deve devem "
    "devido devedor divida debito inadimplente inadimplencia atrasado cobranca cobrado cobrar "
    "multa multado dinheiro caixa caixinha vaquinha valor quantia preco reembolso doacao "
    "deposito emprestimo tesouraria despesa contribuicao contribuicoes aluguel conta boleto pix "
    "fiado rateio quitado quitacao"
)
VOTES = _words("vote voted ballot approved_by voto votou votacao aprovado_por")
_INVITATIONS = _words(
    r"invit\w+ convid\w+ convite convoca\w+ call.?up queue fila waiting.list lista.de.espera"
)


def is_about(topic: re.Pattern[str], program: Program, name: str) -> bool:
    """In either of its spellings."""
    spellings = (name, program.spellings.get(unaccented(name), ""))
    return any(topic.search(plain(each)) for each in spellings)


def is_headed(topic: re.Pattern[str], heading: tree.Phrase | None) -> bool:
    return bool(heading and any(topic.search(plain(each.text)) for each in heading.strings))


def is_called(topic: re.Pattern[str], program: Program, table: TableRules) -> bool:
    return is_about(topic, program, table.name) or is_headed(topic, table.heading)


def _tables_of_members(rules: Rules) -> Iterator[tuple[str, TableRules]]:
    for key, table in rules.program.tables.items():
        if table.entrant.name == "member" or any(
            column.value.type.required.name == "member" for column in table.columns
        ):
            yield key, table


def dues_tables(rules: Rules) -> list[str]:
    """Those that say what each member owes."""
    program, main = rules.program, main_table(rules)
    return program.named.get("dues_table") or [
        key
        for key, table in _tables_of_members(rules)
        if is_called(MONEY, program, table)
        or (key != main and any(is_about(MONEY, program, c.name) for c in table.columns))
    ]


def invitations_table(rules: Rules) -> str | None:
    """The one that says who is asked to play next."""
    program = rules.program
    guessed = (
        k for k, table in _tables_of_members(rules) if is_called(_INVITATIONS, program, table)
    )
    return next(iter(program.named.get("invitations_table") or guessed), None)
