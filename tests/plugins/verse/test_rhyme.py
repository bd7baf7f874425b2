import pytest

from regimento.plugins.verse import rhymes

RHYMES = """janela/estrela mesa/beleza passo/abraço prece/esquece desce/tece vê-se/prece amá-lo/calo
    viagem/ajem luz/pus paz/mais louca/boca beijo/desejo roxo/mocho fixo/prolixo trouxe/doce
    mágoa/água área/vária céu/mel idéia/plateia vôo/perdoo veem/também lã/manhã campo/tampo
    pae/vai céo/véu bella/vela escripto/grito hymno/sino triumpho/trunfo minh'alma/calma
    pálido/válido você/que frio/viu cantam/espantam"""
OTHERS = """casa/caça caro/carro vela/velha sono/sonho lá/lã mau/mão cantaram/cantarão sábia/sabia
    amor/amar lua/luas canto/gato fogo/foge pedra/perda vida/lágrima mãe/bem pai/pá seco/cego
    mundo/muito rio/rito tenro/terno doce/doze fica/figa"""


@pytest.mark.parametrize("pair", RHYMES.split())
def test_the_same_sound_rhymes_however_it_is_spelt(pair):
    a, b = pair.split("/")
    assert rhymes(a, b)
    assert rhymes(b, a)


@pytest.mark.parametrize("pair", OTHERS.split())
def test_a_different_sound_or_stress_does_not(pair):
    assert not rhymes(*pair.split("/"))


def test_lines_rhyme_by_their_last_words():
    assert rhymes("A chuva molha o QUINTAL!", "— e seca o sol no varal... ☀️")
    assert not rhymes("o quintal molhado", "o varal")


def test_nothing_rhymes_with_no_word():
    assert not rhymes("", "")
    assert not rhymes("mar", "?")
