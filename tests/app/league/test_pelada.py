"""A regulation in everyday Portuguese, whose first comment says what it must do."""

import json
from pathlib import Path

import pytest
from running import command

import regimento

PELADA = Path(__file__).parent / "samples" / "pelada.rules"


@pytest.fixture
def pelada(folder):
    league = regimento.League.init(PELADA)
    league.record("inscrição", date="2024-01-10", jogador="Zé")
    return league


def test_dues_are_owed_with_no_event_in_between(pelada):
    assert pelada.table("devedores", on="2024-03-15") == [{"player": "Zé", "deve": 50}]
    said = json.dumps(pelada.why("Zé deve", on="2024-03-15"))
    assert "the start of the month (2024-02-01, 2024-03-01)" in said
    pelada.record("pagamento", date="2024-03-01", jogador="Zé")
    assert pelada.table("devedores", on="2025-01-01") == [{"player": "Zé", "deve": 275}]


def test_someone_with_no_match_has_an_empty_share_and_the_best_go_up(pelada):
    pelada.record("jogo", date="2024-02-03", azul="Ana", branco="Bia", gols_azul=2, gols_branco=0)
    rows = pelada.table("série_b", on="2024-03-15")
    shares = [(row["player"], row["aproveitamento"]) for row in rows]
    assert shares == [("Ana", 1), ("Bia", 0), ("Zé", None)]
    assert [row["player"] for row in pelada.table("série_a", on="2025-01-01")] == ["Ana", "Bia"]


def test_a_sole_paragraph_is_shown_as_one(capsys):
    shown = command(capsys, "show", PELADA, "--article", "3 § único", "--lang", "pt").out
    assert "Parágrafo único. A suspensão não se converte em multa." in shown


def test_dues_are_explained_in_portuguese(pelada, run):
    said = run("why Zé deve --on 15/03/2024 --lang pt").out
    assert " -50 (início do mês em 01/02/2024, 01/03/2024)" in said
