import random

import pytest

from regcore.data import TableError, read_table
from regcore.data.tables import limits

SAMPLES = [
    b'Title\n\n,a,b,c\n192607,1.5,"x, y",5%\n192608,-99.99,z,6%\n192609,2,z,\n\nTotal,3,,\n',
    "日期;价;n\n2020年1月3日;1.234,5;1\n13/02/2020 1:05 PM;(2,5);NA\n3-Jan-20;7;3\n".encode(),
    b"x\ty\n1\t2\n3\t4\n",
]
PIECES = [b",", b";", b"\t", b"\n", b"\r", b'"', b"-", b".", b"e999", b"0", b"%", b" ", b"Total"]


@pytest.mark.parametrize(
    ("limit", "size", "key"),
    [
        ("MOST_BYTES", 30, "too_many_bytes"),
        ("MOST_ROWS", 4, "too_many_rows"),
        ("MOST_COLUMNS", 3, "too_many_columns"),
        ("MOST_CELLS", 12, "too_many_cells"),
    ],
)
def test_a_table_at_a_limit_is_read_and_one_past_it_refused(monkeypatch, limit, size, key):
    data = b"a,b,c\n" + b"1,2,3\n" * 4
    monkeypatch.setattr(limits, limit, size)
    assert read_table(data).frame.shape == (4, 3)
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(TableError) as caught:
        read_table(data)
    assert caught.value.note.key == key


def junk(rng):
    if rng.random() < 0.1:
        return rng.choice([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]) + rng.randbytes(
            rng.randrange(200)
        )
    if rng.random() < 0.2:
        return b"".join(rng.choices(PIECES, k=rng.randrange(30)))
    data = bytearray(rng.choice(SAMPLES))
    for _ in range(rng.randrange(1, 6)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 5])] = rng.choice([*PIECES, b"", rng.randbytes(1)])
    return bytes(data)


def test_junk_gives_a_table_or_a_message():
    rng = random.Random(0)
    tables = 0
    for _ in range(300):
        try:
            table = read_table(junk(rng))
        except TableError as error:
            said = [error.note]
        else:
            said = table.notes
            assert table.frame.columns.is_unique
            assert not table.frame.empty
            tables += 1
        assert all(map(str, said))
    assert 50 < tables < 300
