from collections import Counter
from hashlib import blake2b

import pytest

from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.dice.address import Address, seeded_face


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("7", [], 7),
        ("d6", [4], 4),
        ("1D4+2", [3], 5),
        ("2d20kh1", [5, 15], 15),
        ("2d20kh", [15, 5], 15),
        ("2d20k1", [5, 15], 15),
        ("4d6kl3", [6, 1, 2, 3], 6),
        ("d%", [100], 100),
        ("1d8 − 1 [slashing]", [8], 7),
        ("2d6-1d4+1", [3, 4, 2], 6),
    ],
)
def test_dice_are_read_as_people_write_them(text, faces, total):
    dice = notation.parse(text)
    assert (len(dice.sides), dice.total(faces)) == (len(faces), total)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d6!", "exploding"),
        ("2d6ro1", "rerolling"),
        ("4d6dl1", "dropping"),
        ("2d6*2", "multiplying"),
        ("2d6kh3", "keeps 3 of 2"),
        ("d0", "from 1 to 1,000 sides"),
        ("600d6+401d6", "too many dice"),
        ("", "not a number or dice"),
    ],
)
def test_anything_else_is_refused_by_name(text, cause):
    with pytest.raises(Refusal, match=cause):
        notation.parse(text)


def test_a_seeded_face_is_as_the_format_page_says():
    number = int.from_bytes(blake2b(b"blake2b-1|7|4|c1|d20|20|0|0", digest_size=8).digest(), "big")
    assert seeded_face(7, 4, Address("c1", "d20", 20, 0)) == number % 20 + 1


def test_seeded_faces_are_fair():
    counts = Counter(seeded_face(0, step, Address("c1", "d20", 20, 0)) for step in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    # Chi-squared with 19 degrees of freedom passes 43.8 one time in 1,000.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8
