"""What a Brazilian reads and types, from the help to the league's site."""

import re
from pathlib import Path

import pytest
from reader import set_language

import regimento
from regimento.cli.main import command_line
from regimento.core.language.quoting import quote
from regimento.core.sources import shipped
from regimento.grammar.parser import read
from regimento.grammar.syntax import Place, Source

README = Path(__file__).parents[3] / "README.pt.md"
ENGLISH = re.compile(
    r"(?i)(?<![\w/.:-])(the|of|is|and|with|should|default|usage|error|options|required|file|name|"
    r"player|players|winner|wins|points|round|turn|titles|text|value|str|int|path)(?![\w/-]|:/)"
)


def english_in(text):
    return [line for line in text.splitlines() if ENGLISH.search(line)]


@pytest.mark.parametrize(
    ("option", "variables", "word"),
    [
        ("", {}, "Usage"),
        ("", {"LANG": "pt_BR.UTF-8"}, "Uso"),
        ("", {"LANG": "fr_FR.UTF-8"}, "Usage"),
        ("", {"LANG": "pt_BR.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "Usage"),
        ("", {"LANG": "pt_BR.UTF-8", "REGIMENTO_LANG": "en"}, "Usage"),
        ("", {"LC_ALL": "en_GB.UTF-8", "REGIMENTO_LANG": "pt"}, "Uso"),
        ("--lang en", {"REGIMENTO_LANG": "pt"}, "Usage"),
        ("--lang pt", {"REGIMENTO_LANG": "en"}, "Uso"),
    ],
)
def test_the_option_beats_the_variable_which_beats_the_locale(
    run, monkeypatch, option, variables, word
):
    for name in ("REGIMENTO_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert run(f"list --help {option}").startswith(f"{word}:")


def test_no_help_page_has_english_but_the_names_of_commands(run):
    def pages(command, line):
        context = command.make_context(line, [], resilient_parsing=True)
        children = getattr(command, "commands", {})
        text = command.get_help(context).replace(line, "")
        yield re.sub(rf"(?m)^  ({'|'.join(children)}) ", "", text)
        for name, child in children.items():
            yield from pages(child, f"{line} {name}")

    assert english_in("\n".join(pages(command_line(), "regimento"))) == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("leage", "Não existe o comando 'leage'. Você quis dizer 'league'?"),
        ("show", "Falta o argumento 'REGRAS'."),
        ("simulate x --games 0", "Valor inválido para '--games': Deveria ser pelo menos 1"),
        ("simulate x --games dez", "Deveria ser um número inteiro"),
        ("league import a.csv --dates x", "'x' não está entre 'day-first', 'month-first'"),
        ("list --json=1", "A opção '--json' não leva valor."),
    ],
)
def test_wrong_usage(run, line, said):
    assert said in run(line, status=2)


def test_the_readme_runs_and_answers_in_portuguese(run):
    page = README.read_text("utf-8")
    for name, text in re.findall(r"(?s)```rules (\S+)\n(.*?)```", page):
        Path(name).write_text(text, "utf-8")
    commands = re.findall(
        r"(?m)^(?:python3 start\.py|regimento) (?!--lang pt serve)([^#\n]*)", page
    )
    printed = {line.strip(): run(line, typed="1\najuda\n") for line in commands}
    assert "A proposta 1 foi aprovada" in printed["amend close 1"]
    assert "Ana está acima de Bia" in printed["league why Ana acima de Bia"]
    assert not re.search(r"\d{4}-\d\d-\d\d", "\n".join(printed.values()))
    del printed["vocabulary dominoes"]  # It shows both spellings.
    assert english_in("\n".join(printed.values())) == []
    pages = "\n".join(path.read_text("utf-8") for path in Path("site").rglob("*.html"))
    assert '<html lang="pt' in pages
    assert english_in(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", pages)) == []


@pytest.mark.parametrize(
    ("game", "players", "typed", "answers"),
    [
        ("dominoes/gatono", "Ana,Bia", "escolher Ana\njogar 9:9", ["Ana não tem a peça 9:9"]),
        (
            "war/club",
            "Ana,Bia,Caio,Duda",
            "chances 10 4\nfronteiras brasil\natacar brasil argelia até 3\ntrocar brasil",
            ["9 atacando contra 4", "Brasil faz fronteira com", "Recusado"],
        ),
        (
            "poetic/quick",
            "Ana,Bia",
            "escandir minha terra tem palmeiras\nfolha Bia\njogar xilofone",
            ["7 de 10 sílabas", "Substantivos", 'não tem a peça "xilofone"'],
        ),
    ],
)
def test_the_prompt(run, game, players, typed, answers):
    printed = run(
        f"play {game} --players {players} --seed 1",
        typed=f"ajuda\n{typed}\npor quê\nlances\n1\ndesfazer\nsair\n",
    )
    assert [answer for answer in answers if answer not in printed] == []
    assert "Desfeito" in printed and english_in(printed) == []


def test_an_award_is_explained_with_its_rule_in_portuguese(run):
    run("match new m.match dominoes/gatono --players Ana:greedy,Bia:greedy --seed 2")
    explained = run("match why m.match")
    assert 'para jogador porque "batida"' in explained and english_in(explained) == []


def test_mistakes_name_types_and_signatures_in_portuguese(run):
    rules = "artigo 20\n  proibir jogar quando peça\nalterar artigo 3\n  seja tamanho_da_mão = sim"
    Path("a.rules").write_text(f'regulamento "A"\nestende "dominoes/gatono"\n{rules}', "utf-8")
    printed = run("check a.rules", status=1)
    assert "isto é do tipo peça, mas aqui é preciso sim/não" in printed
    assert "tamanho_da_mão: número" in printed
    assert "não é uma pasta" in run("check a.rules/b", status=1)


def test_a_league_names_its_events_fields_and_tables_in_portuguese(run):
    run("league init leagues/war-club")
    assert 'falta o campo "vencedor"' in run("league record partida jogadores=Ana", status=1)
    assert "partida, recusa" in run("league record xyz", status=1)
    assert "você quis dizer convites?" in run("league table convitis", status=1)
    assert run("league sheet").startswith("\ufeffevento;data;")
    assert run("league table --csv").startswith("\ufeffposição;jogador;vitórias")


def test_works_and_documents_have_portuguese_names(run):
    for name in "abc":
        Path(name).write_text(
            "a lua clara dorme no rio, e o vento leva a canção do mar\n" * 9, "utf-8"
        )
    works = "--input obra=a --input Obra=b --input work=c"
    run(f"match new m.match poetic/quick --players Ana,Bia {works}")
    assert '"obra"' not in Path("m.match").read_text("utf-8")
    assert "boletim, poema, coleção, folhas, folha-Ana" in run("match export m.match")
    assert run("match export m.match folha-ana") == run("match export m.match sheet-Ana")


@pytest.mark.parametrize(
    "name", ["dominoes/draw", "leagues/war-club", "poetic/domino", "war/classic"]
)
def test_logic_quoted_in_portuguese_is_still_rule_text(name):
    rules = regimento.load(name)
    source = rules.sources[-1]
    set_language("pt")
    quoted = quote(rules.program, Place(source, 0, len(source.text)))
    file, mistakes, _tokens = read(Source(name, quoted))
    assert file.language == "pt" and mistakes == []
    assert not re.search(r"(?m)^ *(let|on|forbid|keep) ", quoted)


@pytest.mark.parametrize("name", sorted(shipped()))
def test_all_prose_of_a_shipped_ruleset_has_its_portuguese(name):
    articles = regimento.load(name).regulation.articles
    untranslated = [
        provision.citation
        for article in articles
        for provision in article.with_paragraphs()
        if provision.prose and all(line.language != "pt" for line in provision.prose)
    ]
    assert untranslated == []
