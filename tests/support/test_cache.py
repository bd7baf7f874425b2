import pytest

from regimento.support import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    cache.store("one", b"a win is worth 3")
    return tmp_path / "regimento"


def test_what_is_stored_is_loaded(folder):
    assert (cache.load("one"), cache.load("other")) == (b"a win is worth 3", None)


def test_no_flipped_bit_and_no_shortened_file_is_trusted(folder):
    whole = (folder / "one").read_bytes()
    for index, byte in enumerate(whole):
        flipped = whole[:index] + bytes([byte ^ 1 << index % 8]) + whole[index + 1 :]
        for damaged in (flipped, whole[:index]):
            (folder / "one").write_bytes(damaged)
            assert cache.load("one") is None


def test_a_file_under_another_name_is_not_trusted(folder):
    (folder / "one").rename(folder / "other")
    assert cache.load("other") is None


def test_a_bypassed_cache_is_neither_read_nor_written(folder):
    with cache.bypassed():
        assert cache.load("one") is None
        cache.store("one", b"something else")
    assert cache.load("one") == b"a win is worth 3"
