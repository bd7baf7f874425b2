import codecs
import unicodedata

import pytest
from typer.testing import CliRunner

from regimento.plugins.poetic._commands import app
from regimento.support.errors import InputError

POEM = "Vai-se o dia — e a mãe d’água\ncanta, canta… “tão só”!\n\nO céu–azul cala\nminh' alma\n"
WORDS = "vai-se o dia e a mãe d'água canta canta tão só o céu azul cala minh'alma"


def cut(folder, data, *options):
    path = folder / "obra.txt"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return CliRunner().invoke(app, ["cut", str(path), *options], catch_exceptions=False)


def rows(result):
    return [line.split(",") for line in result.stdout_bytes.decode("utf-8-sig").splitlines()[1:]]


def words(result):
    return " ".join(row[0] for row in rows(result))


@pytest.mark.parametrize(
    "data",
    [
        POEM,
        POEM.encode("cp1252"),
        POEM.replace("\n", "\r\n").encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + POEM.encode("utf-16-le"),
        unicodedata.normalize("NFD", POEM),
        POEM.replace("’", "´").replace("—", "--").replace("Vai-se", "Vai\u2011se"),
        POEM.replace("canta,", "can\u00adta,").replace(" ", "\u00a0"),
        POEM.replace("\n", "\n\n"),
        POEM.upper(),
        f"\x1b[32m{POEM}\x1b[0m",
        "I\n\n" + POEM.replace("\n\n", "\n\nII.\n* * *\n"),
        "1. " + POEM.replace("\nminh", "\n4\tminh"),
    ],
)
def test_works_as_people_save_them_give_the_same_tiles(tmp_path, data):
    assert words(cut(tmp_path, data)) == WORDS


@pytest.mark.parametrize(
    "heading",
    [
        "Canção da fonte\n\n",
        "\n\n  “Canção da fonte”\n\n\n",
        "# Canção da fonte\n",
        "Título: Canção da fonte\nAutora: Rita\n",
        "Canção da fonte\n======\n",
        "CANÇÃO DA FONTE\n",
        "Canção da fonte\nRita de Sousa\n\n",
        "Canção da fonte\n\n(por Rita de Sousa)\n\n",
        "Canção da fonte\n\nI\n\n",
    ],
)
def test_a_title_names_the_work_and_gives_no_tiles(tmp_path, heading):
    result = cut(tmp_path, heading + POEM)
    assert words(result) == WORDS
    assert rows(result)[0][2].lower() == "canção da fonte"


@pytest.mark.parametrize(
    "text",
    ["Vem a noite", "Vem\na noite", "Vem\n\na noite", "Vem,\n\na\nnoite", "Vem\n\na\n\nnoite"],
)
def test_a_first_verse_is_not_taken_for_a_title(tmp_path, text):
    assert words(cut(tmp_path, text)) == "vem a noite"


@pytest.mark.parametrize(
    "foot",
    [
        "\nRita de Sousa\n",
        "\nRita\n",
        "— Rita de Sousa\n",
        "\n(R. S. Lima)\n12/03/2004\n",
        "\nRio de Janeiro, 12 de março de 1902.\nRITA DE SOUSA\n",
        "\nRita de Sousa, Recife, 1909\n",
        "\nRita de Sousa (1865-1918)\n",
        '\nRita de Sousa, in "Poesias reunidas"\n',
        "\nRita de Sousa\nSão Paulo\nmaio/2003\n",
        "(1902)\n",
        "\nEm 3.5.1920\n© todos os direitos reservados\n",
        "\nNotas\n\n1. é uma fonte\n",
    ],
)
def test_signatures_and_dates_give_no_tiles(tmp_path, foot):
    assert words(cut(tmp_path, POEM + foot)) == WORDS


@pytest.mark.parametrize(
    ("mark", "note"),
    [("¹", "¹"), ("[1]", "[1]"), (" (2)", "(2)"), ("1", "1."), ("*", "*"), ("¹²", "12 -")],
)
def test_footnotes_and_their_marks_give_no_tiles(tmp_path, mark, note):
    text = POEM.replace("azul", f"azul{mark}") + f"\nRita\n\n{note} Cor do céu,\nde dia.\n"
    assert words(cut(tmp_path, text)) == WORDS


@pytest.mark.parametrize(
    "last", ["\nAdeus!", "\nSilêncio.", "Nossa Senhora", "\nNasci em 1902", "\n— Vem, Maria!"]
)
def test_a_last_verse_is_not_taken_for_a_signature(tmp_path, last):
    assert len(words(cut(tmp_path, POEM + last))) > len(WORDS)


def test_the_cut_can_be_seen_before_the_deal(tmp_path):
    text = "# Noite\nA lua¹ dorme,\no mar não.\n\nRita Lima\n1902\n\n¹ Nova."
    assert cut(tmp_path, text, "--preview").output.splitlines() == [
        "Noite: Nouns 2, Adjectives 0, Verbs 1, Other words 3",
        "   1  left out, as a title: # Noite",
        "   2  a · lua · dorme",
        "   3  o · mar · não",
        "   5  left out, as a signature: Rita Lima",
        "   6  left out, as a date: 1902",
        "   8  left out, as a footnote: 1 Nova.",
    ]


def test_words_are_classed_in_their_verse(tmp_path):
    classes = [row[1] for row in rows(cut(tmp_path, "A lua branca dorme"))]
    assert classes == ["other", "noun", "adjective", "verb"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "obra.txt: there is no word"),
        ("# Só o título\n\n***\n", "obra.txt: there is no word"),
        ("a lua\n月", 'obra.txt:2: "月" cannot be read'),
        ("a lua\n" + "lá" * 40, "obra.txt:2: .* longer than a tile"),
        ("a lua\no cafÃ© da tarde", "obra.txt:2: the accents were damaged"),
        (r"{\rtf1\ansi a lua}", "save it as plain text"),
        (b"PK\x03\x04\x00\x00\x08", "save it as plain text"),
        ("lua " * 2001, "at most 2000 words"),
        ("lua," * 2001, "at most 2000 words"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_bad_work_is_named_with_its_cause(tmp_path, data, message):
    with pytest.raises(InputError, match=message):
        cut(tmp_path, data)


def test_cutting_again_never_overwrites_corrections(tmp_path):
    sheet = tmp_path / "tiles.csv"
    assert "--input collection=" in cut(tmp_path, POEM, "-o", str(sheet)).output
    sheet.write_text("corrected")
    with pytest.raises(InputError, match="exists"):
        cut(tmp_path, POEM, "-o", str(sheet))
    assert sheet.read_text() == "corrected"
