import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regimento.plugins.verse import Licence, VerseError, rhymes, scan, word_classes


def natural(line):
    found = scan(line)
    return str(found.readings[found.natural])


@pytest.mark.parametrize(
    ("word", "split"),
    [
        ("janela", "ja / NE (la)"),
        ("quintal", "quin / TAL"),
        ("relâmpago", "re / LÂM (pa / go)"),
        ("varandas", "va / RAN (das)"),
        ("cantaram", "can / TA (ram)"),
        ("cantarão", "can / ta / RÃO"),
        ("órgão", "ÓR (gão)"),
        ("jardins", "jar / DINS"),
        ("nuvens", "NU (vens)"),
        ("urubu", "u / ru / BU"),
        ("rainha", "ra / I (nha)"),
        ("raiz", "ra / IZ"),
        ("bairro", "BAIR (ro)"),
        ("caiu", "ca / IU"),
        ("partiu", "par / TIU"),
        ("saúde", "sa / Ú (de)"),
        ("alegria", "a / le / GRI (a)"),
        ("memória", "me / MÓ (ria)"),
        ("Paraguai", "pa / ra / GUAI"),
        ("irmãzinha", "ir / mã / ZI (nha)"),
        ("abraça-me", "a / BRA (ça / me)"),
        ("beija-flor", "BEI / ja / FLOR"),
        ("ideia", "i / DEI (a)"),
        ("idéia", "i / DÉI (a)"),
        ("linguiça", "lin / GUI (ça)"),
        ("lingüiça", "lin / GÜI (ça)"),
        ("enjoo", "en / JO (o)"),
        ("sòmente", "sò / MEN (te)"),
        ("sómente", "só / MEN (te)"),
        ("pharmacêutico", "phar / ma / CÊU (ti / co)"),
        ("animaes", "a / ni / MAES"),
        ("chapéo", "cha / PÉO"),
        ("sahir", "sa / HIR"),
        ("tambem", "tam / BEM"),
        ("bellissimo", "bel / LIS (si / mo)"),
        ("minh'alma", "mi / NH'AL (ma)"),
        ("tu'alma", "TU'AL (ma)"),
        ("esp'rança", "es / P'RAN (ça)"),
    ],
)
def test_spelling_gives_the_split_and_the_stress(word, split):
    assert natural(word) == split


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("O trem partiu", 4),
        ("Dorme o gato no telhado", 7),
        ("A lua acende a prata do quintal", 10),
        ("O vento varre as folhas do crepúsculo", 10),
        ("Guardei co'a chave velha o teu retrato", 10),
        ("Ninguém me diz porque", 6),
        ("Um barco de", 4),
        ("Comprei 20 velas", 5),
        ("Liguei a TV", 5),
    ],
)
def test_lines_count_up_to_the_last_stress(line, count):
    assert scan(line).natural == count


@pytest.mark.parametrize(
    ("line", "count", "licence", "text", "kind"),
    [
        ("a casa antiga", 4, Licence.SYNALEPHA, "sa‿an", "possible"),
        ("a casa antiga", 5, Licence.HIATUS, "sa / an", "strained"),
        ("uma noite alta", 5, Licence.HIATUS, "te / al", "possible"),
        ("um poeta", 2, Licence.SYNAERESIS, "poe", "possible"),
        ("que vaidade", 4, Licence.DIAERESIS, "va / i", "strained"),
        ("com a chuva", 2, Licence.ECTHLIPSIS, "com‿a", "possible"),
        ("pintam o mar", 3, Licence.ECTHLIPSIS, "tam‿o", "possible"),
        ("sem coroa", 2, Licence.SYNCOPE, "coro", "strained"),
        ("um ritmo bom", 5, Licence.EPENTHESIS, "ri / t", "strained"),
    ],
)
def test_each_reading_names_its_licence(line, count, licence, text, kind):
    found = scan(line)
    assert count in getattr(found, kind)
    assert [(use.licence, use.text) for use in found.readings[count].licences] == [(licence, text)]


def test_two_easy_licences_together_are_a_strain():
    found = scan("o dia de sol, a via de mar")
    assert (found.natural, found.possible, found.strained) == (10, {9, 10}, {8})


def test_rhythm_chooses_between_counts_that_are_both_easy():
    assert natural("O poeta soluçava na janela").startswith("o / POE / ta")
    assert natural("Poeta soluçava na janela").startswith("po / E / ta")


def test_nearest_falls_back_on_a_possible_reading():
    found = scan("a casa antiga")
    assert [found.nearest(count).count for count in (1, 4, 5, 10)] == [4, 4, 5, 4]


@pytest.mark.parametrize(
    "typed",
    [
        "A CANÇÃO D'ÁGUA É FRIA",
        "— A canção d’água... é “fria”! 🌧️",
        unicodedata.normalize("NFD", "A canção d'água é fria"),
        "\ta\u00a0can\u00adção  d´ água é fria\r\n",
    ],
)
def test_the_way_it_is_typed_makes_no_difference(typed):
    assert scan(typed) == scan("a canção d'água é fria")


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ("100", "cem"),
        ("115", "cento e quinze"),
        ("1.500", "mil e quinhentos"),
        ("2026", "dois mil e vinte e seis"),
        ("1822", "mil oitocentos e vinte e dois"),
        ("007", "zero zero sete"),
    ],
)
def test_figures_are_read_out(figures, words):
    assert scan(figures) == scan(words)


@pytest.mark.parametrize("line", ["", "  ", "...", "🌙", "月", "'-'"])
def test_a_line_with_no_word_counts_nothing(line):
    assert (scan(line).natural, scan(line).possible, natural(line)) == (0, {0}, "")


def test_a_line_past_the_limit_is_refused():
    assert scan("lá " * 133).natural > 100
    with pytest.raises(VerseError, match="at most 400 characters, and this one has 402"):
        scan("lá " * 134)


def test_a_line_full_of_choices_does_not_try_them_all():
    assert len(scan("poeta e " * 50).possible) > 1


@given(st.text(max_size=40) | st.text("aeiouyáãõêàüqghmnlrsc'- 1", max_size=40))
def test_any_text_gives_consistent_readings(line):
    found = scan(line)
    assert found.natural in found.possible
    assert found.possible.isdisjoint(found.strained)
    assert set(found.readings) == found.possible | found.strained
    for count, reading in found.readings.items():
        assert reading.count == count == max(reading.stresses, default=0)
    assert rhymes(line, line) == bool(found.natural)
    assert len(word_classes(line.split(" "))) == len(line.split(" "))


def test_declaring_the_validator_loads_no_implementation():
    code = (
        "import sys, regimento.plugins.verse as verse; verse.regimento_validator();"
        "print(*(name for name in sys.modules if name.startswith(verse.__name__ + '.')))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert loaded.split() == ["regimento.plugins.verse._vocabulary"]


@pytest.mark.parametrize(
    ("word", "split"),
    [
        ("Arguiu", "ar / gu / IU"),
        ("argüiu", "ar / gu / IU"),
        ("arguir", "ar / gu / IR"),
        ("redarguiu-lhe", "re / dar / gu / IU (lhe)"),
        ("arguido", "ar / gu / I (do)"),
        ("averiguo", "a / ve / ri / GU (o)"),
        ("seguiu", "se / GUIU"),
        ("argueiro", "ar / GUEI (ro)"),
        ("larguei", "lar / GUEI"),
    ],
)
def test_the_u_after_g_is_a_vowel_in_a_few_verbs(word, split):
    found = scan(word)
    assert str(found.readings[found.natural]) == split


@pytest.mark.parametrize("mark", ["¹", "²³", "[1]", " (12)", "3", ",4", "*"])
def test_a_footnote_mark_has_no_syllables(mark):
    assert scan(f"o mar{mark} dorme{mark}") == scan("o mar dorme")
