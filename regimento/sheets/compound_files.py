"""The container of an XLS file: a small file system, with a table that chains its sectors.

Calamine believes the sizes that one states, and a damaged one could exhaust the memory. So the one
stream that matters is taken out here, and is handed on in a container of our own.
"""

import struct
from collections.abc import Iterator, Sequence

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# The signature, versions, byte order and sector sizes; then where the tables are, and their sizes.
_HEADER = struct.Struct("<8s16x5H6x9I")
# The name, its length, the kind, the colour, three links in a tree, the first sector and the size.
_ENTRY = struct.Struct("<64sHBB3I36xII4x")
_TABLES_IN_HEADER = 109
_FREE, _END, _TABLE = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD
_STREAM, _ROOT = 2, 5
_SMALL_SECTOR, _LARGE_SECTOR = 64, 4096  # A stream shorter than the second goes in the first.


def _numbers(data: bytes) -> list[int]:
    return list(struct.unpack_from(f"<{len(data) // 4}I", data))


def _chain(table: Sequence[int], sector: int) -> Iterator[int]:
    for _step in range(len(table) + 1):
        if sector >= len(table):
            return
        yield sector
        sector = table[sector]
    raise ValueError("a chain of sectors runs in a circle")


def stream_in(data: bytes, names: Sequence[str]) -> bytes | None:
    """The first of the streams with these names."""
    header = _HEADER.unpack_from(data)
    shift, directory, small_table, more = header[4], header[8], header[11], header[13]
    if shift not in (9, 12):
        raise ValueError("no sector has this size")
    size = 1 << shift
    sectors = [data[start : start + size] for start in range(size, len(data), size)]
    homes = _numbers(data[_HEADER.size : 512])
    while more < len(sectors) and len(homes) < len(sectors):
        *further, more = _numbers(sectors[more].ljust(size, b"\xff"))
        homes += further
    needed = homes[: len(sectors) * 4 // size + 1]
    table = _numbers(b"".join(sectors[home] for home in needed if home < len(sectors)))

    def read(first: int) -> bytes:
        return b"".join(sectors[each] for each in _chain(table[: len(sectors)], first))

    entries = list(_ENTRY.iter_unpack(read(directory)))
    found = {
        name[: length - 2].decode("utf-16-le", "replace").lower(): (first, bytes_)
        for name, length, kind, *_links, first, bytes_ in reversed(entries)
        if kind == _STREAM
    }
    for first, length in (found[name.lower()] for name in names if name.lower() in found):
        if length >= _LARGE_SECTOR:
            return read(first)[:length]
        store = read(entries[0][-2])
        starts = (_SMALL_SECTOR * each for each in _chain(_numbers(read(small_table)), first))
        return b"".join(store[start : start + _SMALL_SECTOR] for start in starts)[:length]
    return None


def container_of(name: str, stream: bytes) -> bytes:
    """The sectors of the table, then one for the directory, then the stream."""
    size = _LARGE_SECTOR
    count = len(stream) // size + 1
    tables = (count + 1) // (size // 4 - 1) + 1
    first = tables + 1
    chains = [*(_TABLE for _each in range(tables)), _END, *range(first + 1, first + count), _END]
    places = (1, tables, tables, 0, size, _END, 0, _END, 0)
    header = _HEADER.pack(SIGNATURE, 0x3E, 4, 0xFFFE, 12, 6, *places)
    homes = struct.pack(f"<{tables}I", *range(tables)).ljust(4 * _TABLES_IN_HEADER, b"\xff")
    directory = _entry("Root Entry", _ROOT, 1, _END, 0)
    directory += _entry(name, _STREAM, _FREE, first, count * size)
    return b"".join(
        (
            (header + homes).ljust(size, b"\0"),
            struct.pack(f"<{len(chains)}I", *chains).ljust(tables * size, b"\xff"),
            directory.ljust(size, b"\0"),
            stream.ljust(count * size, b"\0"),
        )
    )


def _entry(name: str, kind: int, child: int, first: int, size: int) -> bytes:
    written = f"{name}\0".encode("utf-16-le")
    return _ENTRY.pack(written, len(written), kind, 1, _FREE, _FREE, child, first, size)
