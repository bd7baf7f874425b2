"""Accents make no difference to a name, wherever it is declared or used."""

import pytest

import regimento
from regimento.support.text import unaccented

# Each name is declared as {name} and used as {name_}.
RULES = """ruleset "Clube"
article 1
  record {eliminação}(quem: member, {pontuação}: number = 1)
  choices {situação} = {válida}, nula
  event {sessão}(fora: list of {eliminação_}, estado: {situação_} = {válida_})
  keep {méritos} = 0 per member
  let {bônus}({número}) = {número_} * 10
  deny {pontuável} for {sessão_} when estado != {válida_}
  on {sessão_} when {pontuável_}
    for each e in fora
      emit {prêmio}(quem: e.quem, {fração}: e.{pontuação_})
      emit {prêmio_}(quem: e.quem, {fração_}: {eliminação_}(e.quem).{pontuação_})
  on {prêmio_}
    add {bônus_}({fração_}) to {méritos_}(quem)
  table {classificação} for p in members
    column total = {méritos_}(p)
    column {posição} = total + 1
    order by {posição_} descending
  title {campeão} = [p in members where rank_in({classificação_}, p) == 1]
"""


class Spelling(dict):
    def __init__(self, declared, used):
        self.declared, self.used = declared, used

    def __missing__(self, name):
        return self.used(name[:-1]) if name.endswith("_") else self.declared(name)


@pytest.mark.parametrize("used", [str, unaccented], ids=["accented", "plain"])
@pytest.mark.parametrize("declared", [str, unaccented], ids=["accented", "plain"])
def test_a_league_gives_the_same_points_and_keeps_its_defaults(tmp_path, declared, used):
    path = tmp_path / "clube.rules"
    path.write_text(RULES.format_map(Spelling(declared, used)), encoding="utf-8")
    league = regimento.League.init(path, tmp_path / "league.db")
    fora = [{"quem": "Ana"}, {"quem": "Bia", used("pontuação"): 3}]
    league.record(used("sessão"), date="2025-03-01", fora=fora)
    rows = league.table(used("classificação"))
    assert [(row["player"], row["total"]) for row in rows] == [("Bia", 40), ("Ana", 20)]


def test_a_broken_declaration_is_told_once_however_its_name_is_spelled(tmp_path):
    path = tmp_path / "clube.rules"
    text = 'ruleset "Clube"\narticle 1\n  > Vale {bonus}.\n  let bônus = 1 +\n'
    path.write_text(text, encoding="utf-8")
    with pytest.raises(regimento.RulesError) as caught:
        regimento.load(path)
    assert [each.place.line for each in caught.value.diagnostics] == [4]
